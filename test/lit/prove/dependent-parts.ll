; Changes that seem right if bytes, lanes, exceptions or calls are each looked at alone, and their right twins.
; RUN: %status 4 miniopt --prove --timeout=120 %s | FileCheck %s
@g = global i32 0
@h = global i32 0
@type = external constant ptr
declare void @throws() memory(inaccessiblemem: readwrite)
declare i32 @personality(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define void @writes_if_set() memory(read) {
  %v = load i32, ptr @g
  %set = icmp ne i32 %v, 0
  br i1 %set, label %write, label %done
write:
  store i32 1, ptr @h
  br label %done
done:
  ret void
}

; The value is 0 or -1.
; CHECK: @src_bytes: {{wrong|tested|proved up to}}
define void @src_bytes(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  ret void
}
define void @tgt_bytes(ptr %p) {
  store i16 255, ptr %p
  ret void
}

; One of its members will do.
; CHECK: @src_member: proved{{$}}
define void @src_member(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  ret void
}
define void @tgt_member(ptr %p) {
  store i16 -1, ptr %p
  ret void
}

; One byte is fixed and the other is not.
; CHECK: @src_one_byte: {{wrong|tested|proved up to}}
define void @src_one_byte(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  ret void
}
define void @tgt_one_byte(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  store i8 0, ptr %p
  ret void
}

; A second use picks anew.
; CHECK: @src_second_use: {{wrong|tested|proved up to}}
define void @src_second_use(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  ret void
}
define void @tgt_second_use(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p
  %low = trunc i16 %v to i8
  store i8 %low, ptr %p
  ret void
}

; A copy keeps the bytes together.
; CHECK: @src_copied: {{wrong|tested|proved up to}}
define void @src_copied(ptr %p) {
  %v = sext i1 undef to i16
  %a = alloca i16
  store i16 %v, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 2, i1 false)
  ret void
}
define void @tgt_copied(ptr %p) {
  store i16 255, ptr %p, align 1
  ret void
}

; So do lanes.
; CHECK: @src_lanes: {{wrong|tested|proved up to}}
define <2 x i8> @src_lanes() {
  %v = sext i1 undef to i16
  %r = bitcast i16 %v to <2 x i8>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_lanes() {
  ret <2 x i8> <i8 -1, i8 0>
}

; Also by way of memory.
; CHECK: @src_loaded_lanes: {{wrong|tested|proved up to}}
define <2 x i8> @src_loaded_lanes() {
  %v = sext i1 undef to i16
  %a = alloca i16
  store i16 %v, ptr %a
  %r = load <2 x i8>, ptr %a
  ret <2 x i8> %r
}
define <2 x i8> @tgt_loaded_lanes() {
  ret <2 x i8> <i8 -1, i8 0>
}

; Any argument may be partly undef.
; CHECK: @src_stored_argument: proved{{$}}
define void @src_stored_argument(ptr %p, i32 %x) {
  %v = mul i32 %x, 2
  store i32 %v, ptr %p
  ret void
}
define void @tgt_stored_argument(ptr %p, i32 %x) {
  %v = shl i32 %x, 1
  store i32 %v, ptr %p
  ret void
}

; An exception of another type passes the pad, and the caller sees the first store.
; CHECK: @src_uncaught: {{wrong|tested|proved up to}}
define void @src_uncaught() personality ptr @personality {
  store i32 1, ptr @g
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr @type
  store i32 2, ptr @g
  ret void
}
define void @tgt_uncaught() personality ptr @personality {
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr @type
  store i32 2, ptr @g
  ret void
}

; None passes these two.
; CHECK: @src_catch_all: proved{{$}}
define void @src_catch_all() personality ptr @personality {
  store i32 1, ptr @g
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  store i32 2, ptr @g
  ret void
}
define void @tgt_catch_all() personality ptr @personality {
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  store i32 2, ptr @g
  ret void
}

; CHECK: @src_cleanup: proved{{$}}
define void @src_cleanup() personality ptr @personality {
  store i32 1, ptr @g
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  store i32 2, ptr @g
  ret void
}
define void @tgt_cleanup() personality ptr @personality {
  invoke void @throws() to label %done unwind label %pad
done:
  store i32 2, ptr @g
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  store i32 2, ptr @g
  ret void
}

; The callee keeps its promise only while @g is 0.
; CHECK: @src_callee_memory: {{wrong|tested|proved up to}}
define void @src_callee_memory(i32 noundef %key) {
  store i32 0, ptr @g
  call void @writes_if_set()
  call void @writes_if_set()
  store i32 0, ptr @h
  ret void
}
define void @tgt_callee_memory(i32 noundef %key) {
  %hash = mul i32 %key, -1640531535
  %rare = icmp eq i32 %hash, 77
  %bad = zext i1 %rare to i32
  store i32 %bad, ptr @g
  call void @writes_if_set()
  store i32 0, ptr @g
  store i32 0, ptr @h
  ret void
}

; One of two like calls may go.
; CHECK: @src_callee_same_memory: proved{{$}}
define void @src_callee_same_memory() {
  store i32 0, ptr @g
  call void @writes_if_set()
  call void @writes_if_set()
  ret void
}
define void @tgt_callee_same_memory() {
  store i32 0, ptr @g
  call void @writes_if_set()
  ret void
}

; The new version may not run on the same processor.
; CHECK: @src_unknown_attribute: {{wrong|tested|proved up to}}
define void @src_unknown_attribute() {
  ret void
}
define void @tgt_unknown_attribute() "target-features"="+avx512f" {
  ret void
}

; Nor is it known what this does to a call.
; CHECK: @src_unknown_call_attribute: {{wrong|tested|proved up to}}
define void @src_unknown_call_attribute() {
  call void @throws()
  ret void
}
define void @tgt_unknown_call_attribute() {
  call void @throws() nocf_check
  ret void
}

; Hints may come and go.
; CHECK: @src_hints: proved{{$}}
define void @src_hints() noinline optnone {
  call void @throws()
  ret void
}
define void @tgt_hints() minsize {
  call void @throws() cold
  ret void
}

; A load of one byte picks anew.
; CHECK: @src_reloaded: {{wrong|tested}}
define void @src_reloaded(ptr %p) {
  %v = sext i1 undef to i16
  store i16 %v, ptr %p, align 1
  ret void
}
define void @tgt_reloaded(ptr %p) {
  %v = sext i1 undef to i16
  %a = alloca i16
  store i16 %v, ptr %a
  %lo = load i8, ptr %a
  store i16 %v, ptr %p, align 1
  store i8 %lo, ptr %p
  ret void
}

; The exception may leave the function.
; CHECK: @src_passed_pad: {{wrong|tested}}
define void @src_passed_pad() personality ptr @personality {
  invoke void @throws() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } catch ptr @type
  unreachable
}
define void @tgt_passed_pad() nounwind personality ptr @personality {
  invoke void @throws() to label %d unwind label %p
d:
  ret void
p:
  %e = landingpad { ptr, i32 } catch ptr @type
  unreachable
}
