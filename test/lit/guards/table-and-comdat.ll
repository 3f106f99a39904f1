; A table lies outside every comdat, so it cannot name what is local to one.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
$group = comdat any
@group = linkonce_odr global i32 0, comdat
@localMember = internal global i32 0, comdat($group)
@local = internal global i32 0
@localAlias = internal alias i32, ptr @localMember

; CHECK-LABEL: define {{.*}}@namesLocalMember(
; CHECK: switch i32
define linkonce_odr ptr @namesLocalMember(i32 %which) comdat($group) {
entry:
  switch i32 %which, label %other [ i32 0, label %zero
                                    i32 1, label %one
                                    i32 2, label %end ]
zero:
  br label %end
one:
  br label %end
other:
  ret ptr null
end:
  %result = phi ptr [ @group, %zero ], [ @localMember, %one ], [ null, %entry ]
  ret ptr %result
}

; CHECK-LABEL: define {{.*}}@namesOthers(
; CHECK: @switch.table
define linkonce_odr ptr @namesOthers(i32 %which) comdat($group) {
entry:
  switch i32 %which, label %other [ i32 0, label %zero
                                    i32 1, label %one
                                    i32 2, label %end ]
zero:
  br label %end
one:
  br label %end
other:
  ret ptr null
end:
  %result = phi ptr [ @group, %zero ], [ @local, %one ], [ null, %entry ]
  ret ptr %result
}

; CHECK-LABEL: define {{.*}}@namesAliasOfMember(
; CHECK: switch i32
define linkonce_odr ptr @namesAliasOfMember(i32 %which) comdat($group) {
entry:
  switch i32 %which, label %other [ i32 0, label %zero
                                    i32 1, label %one
                                    i32 2, label %end ]
zero:
  br label %end
one:
  br label %end
other:
  ret ptr null
end:
  %result = phi ptr [ @group, %zero ], [ @localAlias, %one ], [ null, %entry ]
  ret ptr %result
}
