; RUN: miniopt --whole-program -passes=globalopt,memoize %s | %valid | FileCheck %s
; The table needs `freeze`, and more than any subset is asked about.
; RUN: miniopt --whole-program -passes=globalopt,memoize --llvm-version=9 %s | FileCheck %s --check-prefix=NONE
; RUN: miniopt --whole-program -passes=globalopt,memoize --subset=lab+freeze %s | FileCheck %s --check-prefix=NONE
; NONE-NOT: @plain.memo
@copyNameTaken.memo = internal constant i32 0
@tableNameTaken.memo.table = internal constant i32 0
declare i32 @pure(i32) readnone
declare void @writes()
declare ptr @llvm.returnaddress(i32) readnone

; The original is what the copy falls back on, so it goes on calling itself.
; CHECK-LABEL: define internal i32 @plain(
; CHECK-COUNT-2: call i32 @plain(
define internal i32 @plain(i32 %n) {
  %slot = alloca i32
  %less = call i32 @pure(i32 %n)
  %a = call i32 @plain(i32 %less)
  %b = call i32 @plain(i32 %less)
  ret i32 %b
}

define internal i32 @callsWriter() { call void @writes()  call i32 @callsWriter()  call i32 @callsWriter()  ret i32 0 }
define internal i32 @seesCaller() { call ptr @llvm.returnaddress(i32 0)  call i32 @seesCaller()  call i32 @seesCaller()  ret i32 0 }
define internal i32 @copyNameTaken() { call i32 @copyNameTaken()  call i32 @copyNameTaken()  ret i32 0 }
define internal i32 @tableNameTaken() { call i32 @tableNameTaken()  call i32 @tableNameTaken()  ret i32 0 }

define internal i32 @oneCallOnEachPath(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call i32 @oneCallOnEachPath(i1 false)
  br label %end
right:
  call i32 @oneCallOnEachPath(i1 true)
  br label %end
end:
  ret i32 0
}

; Its calls of itself read nothing, whatever their attributes say, so no entry goes stale.
; CHECK-LABEL: @main(
; CHECK-NEXT: call i32 @plain.memo(
; CHECK-NOT: memo
; CHECK: ret i32
define i32 @main() {
  call i32 @plain(i32 3)
  call i32 @callsWriter()
  call i32 @seesCaller()
  call i32 @copyNameTaken()
  call i32 @tableNameTaken()
  call i32 @oneCallOnEachPath(i1 true)
  ret i32 0
}

; CHECK-LABEL: define internal i32 @plain.memo(
; CHECK: call i32 @pure(
; CHECK-COUNT-2: call i32 @plain.memo(
