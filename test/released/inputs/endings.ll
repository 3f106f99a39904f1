; Each function ends a run in its own way.
@text = constant [3 x i8] c"%d\00"

declare void @abort()
declare void @free(ptr)
declare i32 @getint()
declare ptr @malloc(i64)
declare ptr @memcpy(ptr, ptr, i64)
declare i32 @printf(ptr, ...)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @unknown()

define i32 @echoes() {
  %x = call i32 @getint()
  ret i32 %x
}

define void @returns_nothing() {
  ret void
}

define i32 @aborts() {
  call void @abort()
  ret i32 0
}

define i32 @calls_unknown() {
  call void @unknown()
  ret i32 0
}

define i32 @counts() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 1000
  br i1 %done, label %exit, label %loop
exit:
  ret i32 0
}

define i32 @takes_memory() {
  %array = alloca [4000000 x i8]
  store i8 0, ptr %array
  ret i32 0
}

define i32 @descend(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %deeper
deeper:
  %less = sub i32 %n, 1
  %ignored = call i32 @descend(i32 %less)
  br label %exit
exit:
  ret i32 0
}

define i32 @recurses() {
  %x = call i32 @descend(i32 100)
  ret i32 %x
}

define i32 @divides() {
  %x = sdiv i32 1, 0
  ret i32 %x
}

define i32 @overflows() {
  %x = add nsw i32 2147483647, 10
  ret i32 %x
}

define i32 @reads_uninitialized() {
  %slot = alloca i32
  %x = load i32, ptr %slot
  ret i32 %x
}

define i32 @reads_null() {
  %x = load i32, ptr null
  ret i32 %x
}

define i32 @reads_wildly() {
  %x = load i32, ptr inttoptr (i64 81985529216486895 to ptr)
  ret i32 %x
}

define i32 @reads_too_much() {
  %x = load i32, ptr @text
  ret i32 %x
}

define i32 @reads_freed() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  %x = load i32, ptr %p
  ret i32 %x
}

define ptr @local() {
  %slot = alloca i32
  ret ptr %slot
}

define i32 @reads_returned() {
  %p = call ptr @local()
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @reads_ended() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  %x = load i32, ptr %slot
  ret i32 %x
}

define i32 @writes_constant() {
  store i8 0, ptr @text
  ret i32 0
}

define i32 @frees_global() {
  call void @free(ptr @text)
  ret i32 0
}

define i32 @overlaps() {
  %p = call ptr @malloc(i64 8)
  %q = getelementptr i8, ptr %p, i64 1
  %ignored = call ptr @memcpy(ptr %q, ptr %p, i64 4)
  ret i32 0
}

define i32 @miscalls() {
  call void @free()
  ret i32 0
}

define i32 @misformats() {
  %x = call i32 (ptr, ...) @printf(ptr @text, double 1.0)
  ret i32 0
}

define i32 @goes_too_far() {
  unreachable
}
