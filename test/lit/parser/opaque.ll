; Text that is laid out as LLVM does it comes back byte for byte.
; RUN: miniopt --strict %s | %valid > %t
; RUN: tail -n +4 %s | diff - %t
source_filename = "a\22b\\c.c"
target datalayout = "e-m:e-i64:64-n32:64"
target triple = "x86_64-pc-linux-gnu"

module asm "nop"

%0 = type { i8 }
%list = type { ptr, [0 x i32] }
%"odd name" = type <{ i8, <2 x float> }>
%unknown = type opaque

$group = comdat largest

@0 = private unnamed_addr constant [3 x i8] c"\00\FFa", align 1
@group = linkonce_odr hidden thread_local(initialexec) global %"odd name" <{ i8 -1, <2 x float> <float 1.500000e+00, float 0x7FF4000000000000> }>, section "s", comdat
@floats = global { half, bfloat, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }, comdat($group)
@wide = dso_local addrspace(1) externally_initialized global { i128, i200 } { i128 -170141183460469231731687303715884105728, i200 12345678901234567890123456789012345678901 }, !note !0
@far = extern_weak global %unknown
@offset = global i64 sub (i64 ptrtoint (ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @far, i64 8) to i64), i64 ptrtoint (ptr dso_local_equivalent @all to i64)) #0
@label = global ptr blockaddress(@all, %"the end")

@other = weak alias i8, getelementptr (i8, ptr @0, i64 1)

declare !note !0 x86_64_sysvcc noundef range(i32 0, 9) i32 @callee(ptr byval(%list) align 8, ptr captures(none) dereferenceable(4) "key"="value", ...)

; Function Attrs: nounwind alignstack(16) memory(read, argmem: readwrite)
define internal { i32, i1 } @all(ptr %p, i32 %0, <4 x i32> %v, float %f) unnamed_addr #1 section "t" align 16 gc "shadow-stack" personality ptr @callee {
  %2 = alloca i32, i32 %0, align 4
  %3 = load atomic volatile i32, ptr %2 syncscope("singlethread") acquire, align 4, !note !1
  store atomic i32 %3, ptr %p seq_cst, align 4
  fence release
  %4 = atomicrmw volatile umax ptr %p, i32 1 monotonic, align 4
  %pair = cmpxchg weak ptr %p, i32 1, i32 2 acq_rel acquire, align 4
  %5 = or disjoint i32 %4, 1
  %6 = trunc nuw nsw i32 %5 to i8
  %7 = icmp samesign ult i8 %6, 7
  %8 = fneg nnan nsz float %f
  %9 = select fast i1 %7, float %8, float -0.000000e+00
  %10 = shufflevector <4 x i32> %v, <4 x i32> splat (i32 1), <2 x i32> <i32 7, i32 poison>
  %11 = insertelement <2 x i32> %10, i32 undef, i64 0
  %12 = getelementptr inbounds %list, ptr %p, i64 0, i32 1, <2 x i32> %11
  %13 = va_arg ptr %p, double
  %14 = freeze double %13
  notail call void asm sideeffect "nop", "r,~{memory}"(i32 %0) #2
  %15 = invoke x86_64_sysvcc i32 (ptr, ptr, ...) @callee(ptr byval(%list) %p, ptr null, double %14) [ "deopt"(i32 1, ptr %p) ]
          to label %16 unwind label %pad

16:                                               ; preds = %16, %1
  %17 = phi i32 [ %15, %1 ], [ 0, %16 ]
  switch i32 %17, label %16 [
    i32 -1, label %18
  ]

18:                                               ; preds = %16
  callbr void asm "", "!i"()
          to label %19 [label %"the end"]

19:                                               ; preds = %18
  indirectbr ptr %p, [label %"the end"]

pad:                                              ; preds = %1
  %20 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [1 x ptr] [ptr @far]
  resume { ptr, i32 } %20

"the end":                                        ; preds = %19, %18
  %21 = insertvalue { i32, i1 } %pair, i1 true, 1
  ret { i32, i1 } %21

22:                                               ; No predecessors!
  unreachable
}

attributes #0 = { "bss-section"="b" }
attributes #1 = { nounwind alignstack=16 memory(read, argmem: readwrite) "flag" }
attributes #2 = { nounwind }

!named = !{!0, !1}

!0 = distinct !{!0, null, !"text\0A", ptr @far, !{i32 1}}
!1 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed, flags: DIFlagBigEndian | DIFlagArtificial)
