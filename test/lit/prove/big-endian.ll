; Both engines follow the order of bytes.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s
target datalayout = "E"
@word = constant i16 258

; CHECK: @src_stored: proved{{$}}
define i8 @src_stored(ptr %p) {
  store i16 258, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_stored(ptr %p) {
  store i16 258, ptr %p
  ret i8 1
}
; CHECK: @src_stored_twin: wrong
define i8 @src_stored_twin(ptr %p) {
  store i16 258, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_stored_twin(ptr %p) {
  store i16 258, ptr %p
  ret i8 2
}

; CHECK: @src_given_twin: wrong
define i8 @src_given_twin(ptr %p) {
  %word = load i16, ptr %p
  %r = trunc i16 %word to i8
  ret i8 %r
}
define i8 @tgt_given_twin(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK: @src_constant: proved{{$}}
define i8 @src_constant() {
  %r = load i8, ptr @word
  ret i8 %r
}
define i8 @tgt_constant() {
  ret i8 1
}
; CHECK: @src_constant_twin: wrong
define i8 @src_constant_twin() {
  %r = load i8, ptr @word
  ret i8 %r
}
define i8 @tgt_constant_twin() {
  ret i8 2
}

; CHECK: @src_lanes: proved{{$}}
define i8 @src_lanes() {
  %r = bitcast <2 x i4> <i4 1, i4 2> to i8
  ret i8 %r
}
define i8 @tgt_lanes() {
  ret i8 18
}
; CHECK: @src_lanes_twin: wrong
define i8 @src_lanes_twin() {
  %r = bitcast <2 x i4> <i4 1, i4 2> to i8
  ret i8 %r
}
define i8 @tgt_lanes_twin() {
  ret i8 33
}

; Only the interpreter can store lanes that are no whole bytes.
; CHECK: @src_packed: tested
define void @src_packed(ptr %p) {
  store <2 x i4> <i4 1, i4 2>, ptr %p
  ret void
}
define void @tgt_packed(ptr %p) {
  store i8 18, ptr %p
  ret void
}
; CHECK: @src_packed_twin: wrong
define void @src_packed_twin(ptr %p) {
  store <2 x i4> <i4 1, i4 2>, ptr %p
  ret void
}
define void @tgt_packed_twin(ptr %p) {
  store i8 33, ptr %p
  ret void
}
