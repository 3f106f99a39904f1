! An allocatable array of derived types, with an overloaded operator and array components.
module particles
  implicit none
  type vector
    real(8) :: c(3)
  end type
  type particle
    type(vector) :: position, velocity
    integer :: bounces = 0
  end type
  interface operator(+)
    module procedure add
  end interface
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  pure type(vector) function add(a, b)
    type(vector), intent(in) :: a, b
    add%c = a%c + b%c
  end function

  subroutine advance(swarm, wall)
    type(particle), intent(inout) :: swarm(:)
    real(8), intent(in) :: wall
    integer :: i
    do i = 1, size(swarm)
      associate (p => swarm(i))
        p%position = p%position + p%velocity
        if (any(abs(p%position%c) > wall)) then
          p%velocity%c = -p%velocity%c
          p%bounces = p%bounces + 1
        end if
      end associate
    end do
  end subroutine
end module

program derived_types
  use particles
  implicit none
  integer, parameter :: rounds = 19000
  integer, volatile :: n = 2000
  type(particle), allocatable :: swarm(:)
  integer :: i, k, round
  allocate(swarm(n))
  do i = 1, n
    swarm(i)%position%c = [(random(500), k = 1, 3)]
    swarm(i)%velocity%c = [(random(9) - 4, k = 1, 3)]
  end do
  do round = 1, rounds
    !dir$ noinline
    call advance(swarm, 1000d0)
  end do
  print '(i0, 1x, i0)', sum(swarm%bounces), nint(sum(swarm%position%c(1)))
end program
