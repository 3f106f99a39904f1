; Accesses at known offsets from one base are told apart, and a narrow store does not answer a wide load.
; RUN: miniopt -gvn %s | %valid | %keeps %s
target triple = "x86_64-linux-gnu"

define i32 @arrayOfStructs(ptr %p) {
  %second = getelementptr [4 x { i32, i32 }], ptr %p, i64 0, i64 1
  store i32 1, ptr %p
  store i32 2, ptr %second
  %gone = load i32, ptr %p
  ret i32 %gone
}

define i32 @lanesOfWholeBytes(ptr %p) {
  %second = getelementptr <4 x i32>, ptr %p, i64 0, i64 1
  store i32 1, ptr %p
  store i32 2, ptr %second
  %gone = load i32, ptr %p
  ret i32 %gone
}

; With a target, it is known that this offset does not wrap.
define i32 @farApart(ptr %p) {
  %far = getelementptr i8, ptr %p, i64 4294967296
  store i32 1, ptr %p
  store i32 2, ptr %far
  %gone = load i32, ptr %p
  ret i32 %gone
}

define i32 @narrowStore(ptr %p, i8 %byte) {
  store i8 %byte, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @narrowConstant(ptr %p) {
  store i8 0, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

declare i32 @reads(ptr) memory(read) nounwind willreturn

define i32 @onlyWayIn(ptr %p, i1 %c) {
entry:
  %kept = call i32 @reads(ptr %p)
  br i1 %c, label %then, label %else
then:
  %gone = call i32 @reads(ptr %p)
  ret i32 %gone
else:
  ret i32 %kept
}
