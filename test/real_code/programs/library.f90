! Uses many of Fortran's intrinsics and statements, which flang expands or turns into run-time calls.
module shapes
  implicit none
  type, abstract :: shape
    character(len=:), allocatable :: name
  contains
    procedure(measure), deferred :: area
  end type
  abstract interface
    pure real(8) function measure(self)
      import :: shape
      class(shape), intent(in) :: self
    end function
  end interface
  type, extends(shape) :: circle
    real(8) :: radius = 1
  contains
    procedure :: area => circle_area
  end type
  type :: node
    integer :: key
    type(node), pointer :: next => null()
  end type
contains
  pure real(8) function circle_area(self)
    class(circle), intent(in) :: self
    circle_area = acos(-1d0) * self%radius**2
  end function
  elemental integer function mix(bits, by)
    integer, intent(in) :: bits
    integer, intent(in), optional :: by
    mix = ishft(bits, 32) + ishftc(bits, 3) + ibits(bits, 0, 32) + maskl(0) + maskr(32) + shiftl(bits, 32)
    if (present(by)) mix = ishft(bits, by) + modulo(bits, by) + dshiftl(bits, by, 32)
  end function
  recursive function repeated(text, times) result(all)
    character(*), intent(in) :: text
    integer, value :: times
    character(:), allocatable :: all
    all = ''
    if (times > 0) all = trim(adjustl(text)) // repeated(text, times - 1)
  end function
  subroutine smooth(grid, weights)
    real(8), intent(inout) :: grid(:, :)
    real(8), intent(in), optional, contiguous :: weights(:)
    real(8) :: copy(size(grid, 1), size(grid, 2))
    copy = cshift(grid, 1, 1) + eoshift(grid, -1, dim=2)
    where (copy > 3) grid = copy / 2
    if (present(weights)) grid(1, :) = grid(1, :) * weights
  end subroutine
end module

program library
  use shapes
  implicit none
  class(shape), allocatable :: any
  type(node), pointer :: head, added
  real(8), allocatable :: grid(:, :), other(:, :)
  complex(8) :: z(3)
  character(40) :: line
  integer :: i, j, status, numbers(10)
  logical :: flag
  namelist /settings/ i, flag

  any = circle(name='disc', radius=2)
  select type (any)
  type is (circle)
    print *, any%name, any%area()
  end select
  grid = reshape([(real(i, 8), i = 1, 16)], [4, 4])
  call smooth(grid(1:4:2, :), [1d0, 2d0, 3d0, 4d0])
  call smooth(grid)
  do concurrent (i = 1:4, j = 1:4, i /= j)
    grid(i, j) = grid(i, j) + i * j
  end do
  grid = matmul(grid, transpose(grid))
  call move_alloc(grid, other)
  print '(4f12.2)', sum(other, 1), maxloc(other) * 1d0, norm2(other), dot_product(other(1, :), other(:, 1))
  numbers = mix([(i, i = 1, 10)], 3) + mix(7)
  print *, pack(numbers, numbers > 20), count(numbers < 9), popcnt(numbers), transfer(1.0, 1), minval(numbers)
  z = cmplx(numbers(1:3), 2, 8)
  print *, abs(z), sqrt(z) / z**2, repeated(' ab ', 3), index('fortran', 'tr'), merge('a', 'b', all(numbers > 0))
  write (line, '(i5, l3)') 42, .true.
  read (line, *, iostat=status) i, flag
  write (*, nml=settings)
  head => null()
  do j = 1, 3
    allocate (added, source=node(j, head))
    head => added
  end do
  select case (line(4:5))
  case ('42')
    print *, head%next%key, status
  case default
    error stop 'unexpected'
  end select
end program
