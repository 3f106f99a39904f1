! The intrinsics sum, maxval, minloc, count and dot_product on the columns of a matrix.
module statistics
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  integer function summarize(table, weights, threshold) result(total)
    real, intent(in) :: table(:, :), weights(:), threshold
    integer :: j
    total = 0
    do j = 1, size(table, 2)
      total = total + nint(sum(table(:, j)) + maxval(abs(table(:, j) - weights)))
      total = total + nint(dot_product(table(:, j), weights))
      total = total + count(table(:, j) > threshold) + minloc(table(:, j), dim=1)
    end do
  end function
end module

program intrinsic_reductions
  use statistics
  implicit none
  integer, parameter :: rounds = 680
  integer, volatile :: rows = 500, columns = 40
  real, allocatable :: table(:, :), weights(:)
  integer(8) :: checksum = 0
  integer :: i, j, round
  ! Small whole numbers keep every sum exact.
  allocate(table(rows, columns), weights(rows))
  do i = 1, rows
    weights(i) = random(10)
    do j = 1, columns
      table(i, j) = random(1000)
    end do
  end do
  do round = 1, rounds
    !dir$ noinline
    checksum = mod(checksum * 31 + summarize(table, weights, real(mod(checksum, 1000_8))), 1000000007_8)
    table(1 + mod(round, rows), 1 + mod(round, columns)) = mod(checksum, 1000_8)
  end do
  print '(i0)', checksum
end program
