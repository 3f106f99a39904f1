; The linker may put an absolute symbol at 0, or where another global lies.
; RUN: miniopt -passes=instsimplify,correlated-propagation %s | %valid | %keeps %s
@absolute = external global i8, !absolute_symbol !{i64 -1, i64 -1}
@plain = external global i8
declare void @use(i1, i1, i1)

define void @compare() {
  %keptNull = icmp eq ptr @absolute, null
  %keptOther = icmp eq ptr @absolute, @plain
  %gone = icmp eq ptr @plain, null
  call void @use(i1 %keptNull, i1 %keptOther, i1 %gone)
  ret void
}
