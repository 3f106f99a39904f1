; Structs, arrays and vectors that are SSA values.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-i64:64-n8:16:32:64-ni:1"
!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}
declare void @use(...)
declare { i32, i32 } @pair()
declare i32 @personality(...)

; CHECK-LABEL: @nested(
; CHECK-NEXT: extractvalue { i32, [2 x i32] } %old, 1, 0
; CHECK-NEXT: @use(i32 %x, i32 %
define void @nested({ i32, [2 x i32] } %old, i32 %x) {
  %a = insertvalue { i32, [2 x i32] } %old, i32 %x, 1, 1
  %b = insertvalue { i32, [2 x i32] } %a, i32 7, 0
  %array = extractvalue { i32, [2 x i32] } %b, 1
  %written = extractvalue [2 x i32] %array, 1
  %kept = extractvalue [2 x i32] %array, 0
  call void (...) @use(i32 %written, i32 %kept)
  ret void
}

; CHECK-LABEL: @through_phi(
; CHECK: %[[MEMBER:.*]] = extractvalue { i32, i32 } %other, 1
; CHECK: phi i32 [ %x, %entry ], [ %[[MEMBER]], %twice ], [ %[[MEMBER]], %twice ]
define i32 @through_phi(i1 %c, i32 %x, { i32, i32 } %other) {
entry:
  %built = insertvalue { i32, i32 } poison, i32 %x, 1
  br i1 %c, label %join, label %twice
twice:
  br i1 %c, label %join, label %join
join:
  %pair = phi { i32, i32 } [ %built, %entry ], [ %other, %twice ], [ %other, %twice ]
  %member = extractvalue { i32, i32 } %pair, 1
  ret i32 %member
}

; CHECK-LABEL: @after_invoke(
; CHECK: phi { i32, i32 }
define i32 @after_invoke(i1 %c) personality ptr @personality {
entry:
  %got = invoke { i32, i32 } @pair() to label %join unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  br label %join
join:
  %pair = phi { i32, i32 } [ %got, %entry ], [ zeroinitializer, %pad ]
  %member = extractvalue { i32, i32 } %pair, 1
  ret i32 %member
}

; CHECK-LABEL: @through_select(
; CHECK-NEXT: select i1 %c, i32 %x, i32 5
define i32 @through_select(i1 %c, i32 %x) {
  %built = insertvalue { i32, i32 } poison, i32 %x, 1
  %pair = select i1 %c, { i32, i32 } %built, { i32, i32 } { i32 4, i32 5 }
  %member = extractvalue { i32, i32 } %pair, 1
  ret i32 %member
}

; CHECK-LABEL: @memory(
; CHECK: load i32, ptr %{{.*}}, align 4
; CHECK-NEXT: @use()
; CHECK: store i32 1, ptr %{{.*}}, align 8
; CHECK: store i32 %{{.*}}, ptr %{{.*}}, align 4
define void @memory(ptr %p, ptr %q) {
  %pair = load { i32, i32 }, ptr %p, align 8
  call void (...) @use()
  %second = extractvalue { i32, i32 } %pair, 1
  %built = insertvalue { i32, i32 } { i32 1, i32 poison }, i32 %second, 1
  store { i32, i32 } %built, ptr %q, align 8
  ret void
}

; CHECK-LABEL: @whole_accesses(
; CHECK: load volatile { i32, i32 }
; CHECK: store volatile { i32, i32 }
; CHECK: store { i8, i32 }
; CHECK: store [25 x i8]
; CHECK: load { i32, i32 }
; CHECK: store { i32, i32 } %copied
define void @whole_accesses(ptr %p, { i32, i32 } %pair, { i8, i32 } %padded, [25 x i8] %many) {
  %device = load volatile { i32, i32 }, ptr %p
  %a = extractvalue { i32, i32 } %device, 1
  store volatile { i32, i32 } %pair, ptr %p
  store { i8, i32 } %padded, ptr %p
  store [25 x i8] %many, ptr %p
  %copied = load { i32, i32 }, ptr %p
  %b = extractvalue { i32, i32 } %copied, 1
  call void (...) @use(i32 %a, i32 %b)
  store { i32, i32 } %copied, ptr %p
  ret void
}

; CHECK-LABEL: @rebuilt(
; CHECK: %[[PAIR:.*]] = phi { i32, i32 } [ %a, %entry ], [ %b, %other ]
; CHECK-NEXT: ret { i32, i32 } %[[PAIR]]
define { i32, i32 } @rebuilt(i1 %c, { i32, i32 } %a, { i32, i32 } %b) {
entry:
  %a0 = extractvalue { i32, i32 } %a, 0
  %a1 = extractvalue { i32, i32 } %a, 1
  br i1 %c, label %join, label %other
other:
  %b0 = extractvalue { i32, i32 } %b, 0
  %b1 = extractvalue { i32, i32 } %b, 1
  br label %join
join:
  %first = phi i32 [ %a0, %entry ], [ %b0, %other ]
  %second = phi i32 [ %b1, %other ], [ %a1, %entry ]
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %all = insertvalue { i32, i32 } %half, i32 %second, 1
  ret { i32, i32 } %all
}

; CHECK-LABEL: @exchanged(
; CHECK-COUNT-2: phi i32
define { i32, i32 } @exchanged(i1 %c, { i32, i32 } %a) {
entry:
  %a0 = extractvalue { i32, i32 } %a, 0
  %a1 = extractvalue { i32, i32 } %a, 1
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %first = phi i32 [ %a0, %entry ], [ %a1, %other ]
  %second = phi i32 [ %a1, %entry ], [ %a0, %other ]
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %all = insertvalue { i32, i32 } %half, i32 %second, 1
  ret { i32, i32 } %all
}

; CHECK-LABEL: @mask(
; CHECK-NEXT: ret <4 x i1> %equal
define <4 x i1> @mask(<4 x i1> %equal) {
  %wide = sext <4 x i1> %equal to <4 x i8>
  %same = or <4 x i8> %wide, zeroinitializer
  %signs = lshr <4 x i8> %same, splat (i8 7)
  %mask = trunc <4 x i8> %signs to <4 x i1>
  ret <4 x i1> %mask
}

; CHECK-LABEL: @no_mask(
; CHECK: lshr
; CHECK: icmp slt <4 x i8> %ones
; CHECK: and <4 x i8>
define void @no_mask(<4 x i8> %x, <4 x i1> %c) {
  %bits = lshr <4 x i8> %x, splat (i8 6)
  %a = trunc <4 x i8> %bits to <4 x i1>
  %ones = zext <4 x i1> %c to <4 x i8>
  %b = icmp slt <4 x i8> %ones, zeroinitializer
  %d = and <4 x i8> %x, splat (i8 1)
  call void (...) @use(<4 x i1> %a, <4 x i1> %b, <4 x i8> %d)
  ret void
}

; CHECK-LABEL: @lanes(
; CHECK-NEXT: %lane = extractelement <2 x i8> %b, i{{32|64}} 0
; CHECK-NEXT: %mixed = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 1, i32 2>
; CHECK-NEXT: @use(i8 %lane, i8 %x, <2 x i8> %a, <2 x i8> %mixed)
define void @lanes(<2 x i8> %a, <2 x i8> %b, i8 %x) {
  %both = shufflevector <2 x i8> %a, <2 x i8> %b, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %lane = extractelement <4 x i8> %both, i32 3
  %one = insertelement <2 x i8> poison, i8 %x, i32 0
  %splat = shufflevector <2 x i8> %one, <2 x i8> poison, <2 x i32> zeroinitializer
  %scalar = extractelement <2 x i8> %splat, i32 1
  %back = shufflevector <4 x i8> %both, <4 x i8> poison, <2 x i32> <i32 1, i32 0>
  %a1 = extractelement <2 x i8> %a, i32 1
  %b0 = extractelement <2 x i8> %b, i32 0
  %half = insertelement <2 x i8> poison, i8 %a1, i32 0
  %mixed = insertelement <2 x i8> %half, i8 %b0, i32 1
  call void (...) @use(i8 %lane, i8 %scalar, <2 x i8> %back, <2 x i8> %mixed)
  ret void
}

; CHECK-LABEL: @unknown_lanes(
; CHECK: extractelement <2 x i8> %written, i32 0
; CHECK-COUNT-2: shufflevector
define void @unknown_lanes(<2 x i8> %a, <2 x i8> %b, i8 %x, i32 %i) {
  %written = insertelement <2 x i8> %a, i8 %x, i32 %i
  %lane = extractelement <2 x i8> %written, i32 0
  %first = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 0, i32 2>
  %second = shufflevector <2 x i8> %first, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  call void (...) @use(i8 %lane, <2 x i8> %second)
  ret void
}
