! Modules, derived types, allocatable arrays, complex numbers and mathematical intrinsics.
module shapes
  type :: square
    real(8) :: side
    complex :: corner
  end type
contains
  function areas(squares)
    type(square), intent(in) :: squares(:)
    real(8) :: areas(size(squares))
    areas = squares%side**2 + tan(abs(squares%corner))
  end function
end module

program main
  use shapes
  type(square), allocatable :: squares(:)
  squares = [square(2, (1, 2)), square(3, (0, 1))]
  print *, maxval(areas(squares)), atan2(squares(1)%side, 1d0)
end program
