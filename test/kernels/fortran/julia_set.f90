! Complex arithmetic in a do while loop, inside do concurrent.
module fractal
  implicit none
contains
  pure integer function escape_time(start, c) result(steps)
    complex(8), intent(in) :: start, c
    complex(8) :: z
    z = start
    steps = 0
    ! Few steps keep rounding errors far too small to change a count.
    do while (steps < 24 .and. real(z * conjg(z)) < 4)
      z = z * z + c
      steps = steps + 1
    end do
  end function

  subroutine render(image, c)
    integer, intent(out) :: image(:, :)
    complex(8), intent(in) :: c
    real(8) :: spacing
    integer :: i, j
    spacing = 3d0 / size(image, 1)
    do concurrent (j = 1:size(image, 2), i = 1:size(image, 1))
      image(i, j) = escape_time(cmplx(i * spacing - 1.503d0, j * spacing - 1.507d0, 8), c)
    end do
  end subroutine
end module

program julia_set
  use fractal
  implicit none
  integer, parameter :: rounds = 290
  integer, volatile :: n = 100
  integer, allocatable :: image(:, :)
  integer(8) :: checksum = 0
  integer :: round
  allocate(image(n, n))
  do round = 1, rounds
    !dir$ noinline
    call render(image, cmplx(-0.8d0, 0.1d0 + mod(checksum, 16_8) / 100d0, 8))
    checksum = mod(checksum * 31 + sum(image), 1000000007_8)
  end do
  print '(i0)', checksum
end program
