! Masked assignments with where and elsewhere, merge, and a masked sum.
module terrain
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  subroutine rain(water, height, level, runoff)
    integer, intent(inout) :: water(:, :)
    integer, intent(in) :: height(:, :), level
    integer, intent(out) :: runoff
    where (height < level)
      water = water + (level - height) / 4
    elsewhere
      water = water / 2
    end where
    runoff = sum(water, mask=water > 400)
    water = merge(0, water, water > 400)
  end subroutine
end module

program masked_where
  use terrain
  implicit none
  integer, parameter :: rounds = 1500
  integer, volatile :: n = 90
  integer, allocatable :: water(:, :), height(:, :)
  integer(8) :: checksum = 0
  integer :: i, j, round, runoff
  allocate(water(n, n), height(n, n), source=0)
  do j = 1, n
    do i = 1, n
      height(i, j) = i + j + random(20)
    end do
  end do
  do round = 1, rounds
    !dir$ noinline
    call rain(water, height, 80 + int(mod(checksum, 40_8)), runoff)
    checksum = mod(checksum * 31 + runoff, 1000000007_8)
  end do
  print '(i0)', checksum
end program
