; A function that promises to read no variable gets no load of one that it did not make.
; RUN: miniopt -instcombine %s | %valid | %keeps %s
@variable = global i32 1
@fixed = constant i32 2

define i32 @promises(i1 %c) memory(write) {
  %slot = alloca i32
  store i32 3, ptr %slot
  %kept = select i1 %c, ptr @variable, ptr %slot
  %first = load i32, ptr %kept
  %gone = select i1 %c, ptr @fixed, ptr %slot
  %second = load i32, ptr %gone
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @mayRead(i1 %c) {
  %slot = alloca i32
  store i32 3, ptr %slot
  %gone = select i1 %c, ptr @variable, ptr %slot
  %value = load i32, ptr %gone
  ret i32 %value
}
