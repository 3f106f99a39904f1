! Indirect addressing through the allocatable components of a type, in a type-bound procedure.
module meshes
  implicit none
  type mesh
    integer, allocatable :: ends(:, :)
    real(8), allocatable :: stiffness(:)
  contains
    procedure :: assemble
  end type
contains
  integer function random(limit)
    integer, intent(in) :: limit
    integer, save :: state = 1
    state = mod(state * 75 + 74, 65537)
    random = mod(state, limit)
  end function

  subroutine assemble(self, displacement, force)
    class(mesh), intent(in) :: self
    real(8), intent(in) :: displacement(:)
    real(8), intent(inout) :: force(:)
    real(8) :: tension
    integer :: edge, a, b
    do edge = 1, size(self%stiffness)
      a = self%ends(1, edge)
      b = self%ends(2, edge)
      tension = self%stiffness(edge) * (displacement(b) - displacement(a))
      force(a) = force(a) + tension
      force(b) = force(b) - tension
    end do
  end subroutine
end module

program mesh_assembly
  use meshes
  implicit none
  integer, parameter :: rounds = 6500
  integer, volatile :: nodes = 1500, edges = 6000
  class(mesh), allocatable :: grid
  real(8), allocatable :: displacement(:), force(:)
  integer(8) :: checksum = 0
  integer :: i, round
  ! Whole numbers keep every sum exact.
  allocate(grid)
  allocate(grid%ends(2, edges), grid%stiffness(edges))
  allocate(displacement(nodes), force(nodes), source=0d0)
  do i = 1, edges
    grid%ends(1, i) = 1 + random(nodes)
    grid%ends(2, i) = 1 + random(nodes)
    grid%stiffness(i) = random(10)
  end do
  do round = 1, rounds
    !dir$ noinline
    call grid%assemble(displacement, force)
    checksum = modulo(checksum * 31 + int(force(1 + mod(round, nodes)), 8), 1000000007_8)
    displacement(1 + mod(round, nodes)) = mod(checksum + round, 100_8)
  end do
  print '(i0)', checksum
end program
