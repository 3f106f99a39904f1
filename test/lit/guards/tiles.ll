; A call takes no constant of type x86_amx, not even undef.
; RUN: miniopt -sccp %s | %valid | %keeps %s
; RUN: miniopt -constfold %s | %valid | %keeps %s
; RUN: miniopt -constprop %s | %valid | %keeps %s
; RUN: miniopt -early-cse %s | %valid | %keeps %s
; RUN: miniopt -gvn -mtriple=x86_64-linux-gnu %s | %valid | %keeps %s
; RUN: miniopt -sroa -mtriple=x86_64-linux-gnu %s | %valid | %keeps %s
; RUN: miniopt -simplifycfg %s | %valid | %keeps %s
; RUN: miniopt -jump-threading %s | %valid | %keeps %s
; RUN: miniopt -O2 %s | %valid
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

define void @merged(ptr %p) {
entry:
  br label %next
next:
  %kept = phi x86_amx [ undef, %entry ]
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

define void @mergedExpression(ptr %p) {
entry:
  br label %next
next:
  %kept = phi x86_amx [ bitcast (<256 x i32> splat (i32 1) to x86_amx), %entry ]
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

; llc cannot compile a select of tiles.
define void @chosen(ptr %p, i1 %c) {
entry:
  %zeros = call x86_amx @llvm.x86.tilezero.internal(i16 1, i16 1)
  %loaded = call x86_amx @llvm.x86.tileloadd64.internal(i16 1, i16 1, ptr %p, i64 1)
  br i1 %c, label %then, label %next
then:
  br label %next
next:
  %kept = phi x86_amx [ %zeros, %entry ], [ %loaded, %then ]
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)

define void @threaded(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %test, label %other
other:
  %zeros = call x86_amx @llvm.x86.tilezero.internal(i16 1, i16 1)
  br label %test
test:
  %known = phi i1 [ %d, %entry ], [ true, %other ]
  %kept = phi x86_amx [ undef, %entry ], [ %zeros, %other ]
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  br i1 %known, label %yes, label %no
yes:
  store i8 0, ptr %p
  ret void
no:
  ret void
}

define void @selected(ptr %p, i1 %c) {
  %kept = select i1 %c, x86_amx undef, x86_amx poison
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

define void @stored(ptr %p) {
  store x86_amx undef, ptr %p
  %kept = load x86_amx, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

define void @uninitialized(ptr %p) {
  %slot = alloca <256 x i32>
  %kept = load x86_amx, ptr %slot
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

@zeros = constant <256 x i32> zeroinitializer
define void @fromZeros(ptr %p) {
  %kept = load x86_amx, ptr @zeros
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}

define void @copiedFromZeros(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @zeros, i64 1024, i1 false)
  %kept = load x86_amx, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %kept)
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
