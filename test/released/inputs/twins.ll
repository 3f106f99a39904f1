@first = private unnamed_addr constant i32 1
@second = private unnamed_addr constant i32 1

define ptr @choose(i1 %which) {
  br i1 %which, label %one, label %other
one:
  ret ptr @first
other:
  ret ptr @second
}
