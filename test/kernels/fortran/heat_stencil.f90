! A five-point stencil on assumed-shape arrays, whose strides are known only at run time.
module heat
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  subroutine relax(old, new)
    real(8), intent(in) :: old(:, :)
    real(8), intent(inout) :: new(:, :)
    integer :: i, j
    do j = 2, size(old, 2) - 1
      do i = 2, size(old, 1) - 1
        new(i, j) = 0.25d0 * (old(i-1, j) + old(i+1, j) + old(i, j-1) + old(i, j+1))
      end do
    end do
  end subroutine
end module

program heat_stencil
  use heat
  implicit none
  integer, parameter :: rounds = 5500
  integer, volatile :: n = 100
  real(8), allocatable :: a(:, :), b(:, :)
  integer :: i, j, round
  allocate(a(n, n))
  do j = 1, n
    do i = 1, n
      a(i, j) = random(100)
    end do
  end do
  b = a
  do round = 1, rounds
    !dir$ noinline
    call relax(a, b)
    !dir$ noinline
    call relax(b, a)
    a(n / 2, 2 + mod(round, n - 2)) = 100
  end do
  print '(f0.2)', sum(a)
end program
