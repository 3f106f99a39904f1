! LU factorization in the old style, with explicit-shape arrays and a leading dimension.
module linear
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  subroutine factor(a, lda, n)
    integer, intent(in) :: lda, n
    real(8), intent(inout) :: a(lda, *)
    integer :: i, j, k
    do k = 1, n - 1
      do i = k + 1, n
        a(i, k) = a(i, k) / a(k, k)
      end do
      do j = k + 1, n
        do i = k + 1, n
          a(i, j) = a(i, j) - a(i, k) * a(k, j)
        end do
      end do
    end do
  end subroutine
end module

program elimination
  use linear
  implicit none
  integer, parameter :: rounds = 340
  integer, volatile :: n = 100
  real(8), allocatable :: original(:, :), a(:, :)
  real(8) :: total = 0
  integer :: i, j, round
  allocate(original(n, n), a(n, n))
  ! A heavy diagonal needs no pivoting, and keeps rounding errors small.
  do j = 1, n
    do i = 1, n
      original(i, j) = random(10)
    end do
    original(j, j) = 1000
  end do
  do round = 1, rounds
    a(:, :) = original
    !dir$ noinline
    call factor(a, size(a, 1), size(a, 2))
    total = total + a(n, n)
    original(1, n) = a(n, n) / 100 + mod(round, 7)
  end do
  print '(f0.2)', total
end program
