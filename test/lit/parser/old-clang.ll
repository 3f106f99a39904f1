; What clang 7 wrote is written back the same way.
; RUN: miniopt %s | FileCheck %s
; RUN: miniopt --llvm-version=14 %s | %valid14 | FileCheck %s --check-prefix=NEW
%struct.S = type { i64, i64, i64 }

; CHECK: define void @f(%struct.S* noalias sret, %struct.S* byval align 8)
; CHECK: ; <label>:3: ; preds = %2
; NEW: define void @f(%struct.S* noalias sret(%struct.S) %0, %struct.S* byval(%struct.S) align 8 %1)
; NEW: {{^}}3:
define void @f(%struct.S* noalias sret, %struct.S* byval align 8) #0 {
  br label %3

; <label>:3:                                      ; preds = %2
  ret void
}

attributes #0 = { nounwind uwtable "no-frame-pointer-elim"="true" }
!llvm.ident = !{!0}
!0 = !{!"clang version 7.0.1-8 (tags/RELEASE_701/final)"}
