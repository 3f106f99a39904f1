! Character variables: substrings of length one, select case and iachar.
module ciphers
  implicit none
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  subroutine rotate(text, shift, vowels)
    character(*), intent(inout) :: text
    integer, intent(in) :: shift
    integer, intent(out) :: vowels
    integer, parameter :: weight(0:25) = [1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, &
                                          0, 4, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0]
    integer :: i, letter
    vowels = 0
    do i = 1, len(text)
      select case (iachar(text(i:i)))
      case (iachar('a'):iachar('z'))
        letter = modulo(iachar(text(i:i)) - iachar('a') + shift, 26)
        text(i:i) = achar(iachar('a') + letter)
        vowels = vowels + weight(letter)
      case (iachar('0'):iachar('9'))
        text(i:i) = achar(iachar('0') + modulo(iachar(text(i:i)) + shift, 10))
      end select
    end do
  end subroutine
end module

program string_codes
  use ciphers
  implicit none
  integer, parameter :: rounds = 4500
  character(*), parameter :: alphabet = 'abcdefghijklmnopqrstuvwxyz0189 .'
  integer, volatile :: n = 8000
  character(:), allocatable :: text
  integer(8) :: checksum = 0
  integer :: i, k, round, vowels
  allocate(character(n) :: text)
  do i = 1, len(text)
    k = 1 + random(len(alphabet))
    text(i:i) = alphabet(k:k)
  end do
  do round = 1, rounds
    !dir$ noinline
    call rotate(text, int(mod(checksum, 26_8)), vowels)
    checksum = mod(checksum * 31 + vowels, 1000000007_8)
  end do
  print '(i0)', checksum
end program
