; RUN: miniopt -elim-avail-extern -verify-each %s | %valid | FileCheck %s
; CHECK: @table = available_externally constant i32 1
@table = available_externally constant i32 1
@label = global ptr blockaddress(@labelled, %end)
@other = available_externally alias void (), ptr @aliased
declare i32 @personality(...)

; CHECK: declare i32 @lent(i32{{.*}}){{$}}
define available_externally i32 @lent(i32 %x) personality ptr @personality !prof !{!"function_entry_count", i64 1} {
  ret i32 %x
}

; CHECK: define linkonce_odr void @shared()
define linkonce_odr void @shared() { ret void }

; CHECK: define available_externally void @aliased()
define available_externally void @aliased() { ret void }

; CHECK: define available_externally void @labelled()
define available_externally void @labelled() {
  br label %end
end:
  ret void
}
