! Whole-array expressions and sections of assumed-shape arrays, with an elemental function.
module flow
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  elemental real(8) function limited(x, bound)
    real(8), intent(in) :: x, bound
    limited = max(-bound, min(bound, x))
  end function

  subroutine advect(u, flux, speed)
    real(8), intent(inout) :: u(:)
    real(8), intent(out) :: flux(:)
    real(8), intent(in) :: speed(:)
    integer :: n
    n = size(u)
    flux = limited(speed * u, 500d0)
    u(2:n) = u(2:n) - (flux(2:n) - flux(1:n-1))
    u(1:n:2) = limited(u(1:n:2), 900d0)
  end subroutine
end module

program array_syntax
  use flow
  implicit none
  integer, parameter :: rounds = 13000
  integer, volatile :: n = 3000
  real(8), allocatable :: u(:), flux(:), speed(:)
  integer(8) :: checksum = 0
  integer :: i, round
  ! Whole numbers keep every value exact.
  allocate(u(n), flux(n), speed(n))
  do i = 1, n
    u(i) = random(100)
    speed(i) = 1 + random(2)
  end do
  do round = 1, rounds
    !dir$ noinline
    call advect(u, flux, speed)
    checksum = modulo(checksum * 31 + int(u(1 + mod(round, n)), 8), 1000000007_8)
    u(1) = mod(checksum, 100_8)
  end do
  print '(i0)', checksum
end program
