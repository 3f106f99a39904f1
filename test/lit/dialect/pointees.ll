; Wrong pointee types are mended with casts.
; RUN: miniopt %s 2>&1 | %valid14 | FileCheck %s
; RUN: %status 1 miniopt --strict %s | grep "'%%array' has type '\[4 x i32\]\*', but is used as 'i32\*'"
; RUN: miniopt --strict --llvm-version=22 %s | %valid

@array = global [4 x i32] zeroinitializer
; CHECK: @first = global { i32* } { i32* bitcast ([4 x i32]* @array to i32*) }
@first = global { i32* } { i32* @array }
declare void @take(i32*)
declare i32 @loose(...)
declare i8* @make()

; CHECK-LABEL: @operands
; CHECK: %array.cast = bitcast [4 x i32]* %array to i32*
; CHECK-NEXT: call void @take(i32* %array.cast)
; CHECK-NEXT: load i32, i32* %array.cast
; CHECK-NEXT: call i32 bitcast (i32 (...)* @loose to i32 (i32)*)(i32 %x)
define void @operands() {
  %array = alloca [4 x i32]
  call void @take(i32* %array)
  %x = load i32, i32* %array
  call i32 @loose(i32 %x)
  ret void
}

; CHECK-LABEL: @aggregate
; CHECK: extractvalue { i8* } %pair, 0
; CHECK-NEXT: bitcast i8* %{{.*}} to i32*
; CHECK-NEXT: insertvalue { i32* } undef
define { i32* } @aggregate({ i8* } %pair) {
  ret { i32* } %pair
}

; The result of an invoke can be cast only on its edge.
; CHECK-LABEL: @edge
; CHECK: to label %entry.edge
; CHECK: %p.cast = bitcast i8* %p to i32*
; CHECK: phi i32* [ %p.cast, %entry.edge ], [ null, %pad ]
define i32* @edge() personality i32 (...)* @loose {
entry:
  %p = invoke i8* @make() to label %done unwind label %pad
pad:
  %e = landingpad i8 cleanup
  br label %done
done:
  %q = phi i32* [ %p, %entry ], [ null, %pad ]
  ret i32* %q
}
