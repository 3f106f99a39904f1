; RUN: miniopt -function-attrs -disable-output -print-after=verify -passes=globaldce,verify --llvm-version=22 %s 2>&1 | FileCheck %s
; RUN: miniopt -function-attrs %s | %valid
; RUN: miniopt -function-attrs --pointers=typed --llvm-version=14 %s | %valid14 | grep argmemonly
@kept = global ptr null
declare void @unknown()

; CHECK: @get(ptr {{readonly captures\(none\)|captures\(none\) readonly}} %p) memory(argmem: read) nounwind willreturn norecurse {
define i32 @get(ptr %p) { %x = load i32, ptr %p  ret i32 %x }
; CHECK: @viaGet(ptr {{.*}}readonly{{.*}} %p) memory(argmem: read)
define i32 @viaGet(ptr %p) { %x = call i32 @get(ptr %p)  ret i32 %x }
; CHECK: @keeps(ptr %p)
define void @keeps(ptr %p) { store ptr %p, ptr @kept  ret void }
; CHECK: @mayLoop(i1 %c) memory(none) nounwind norecurse {
define void @mayLoop(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
; CHECK: @callsOut() {
define void @callsOut() { call void @unknown()  ret void }
; CHECK: @oneOfMany() {
define weak_odr void @oneOfMany() { ret void }
