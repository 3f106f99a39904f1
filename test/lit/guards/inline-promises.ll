; RUN: miniopt -inline %s | %valid | FileCheck %s
@slot = global ptr null
declare ptr @make()
declare i8 @count()
declare void @mayExit()

define void @takes(ptr noundef nonnull align 8 dereferenceable(16) %p) { ret void }
define void @takesPoison(ptr nonnull %p) { ret void }
define void @takesCopy(ptr noundef byval(i8) align 8 %p) { ret void }
define noundef range(i8 0, 3) i8 @counts() { %n = call i8 @count()  ret i8 %n }
define ptr @loads() { %p = load ptr, ptr @slot  ret ptr %p }

; CHECK-LABEL: @kept(
; CHECK-NEXT: %made = call nonnull align 8 ptr @make()
; CHECK-NEXT: %loaded = load ptr, ptr @slot, !nonnull
; CHECK-NEXT: call range(i8 0, 3) i8 @count()
; CHECK-NEXT: load ptr, ptr @slot, !nonnull
define ptr @kept(ptr %out) {
  %made = call ptr @make()
  call void @takes(ptr %made)
  %loaded = load ptr, ptr @slot
  call void @takes(ptr %loaded)
  %n = call i8 @counts()
  %p = call noundef nonnull ptr @loads()
  store i8 %n, ptr %out
  ret ptr %p
}

; CHECK-LABEL: @dropped(
; CHECK: %poisonous = call ptr @make()
; CHECK: %copied = call ptr @make()
; CHECK: %early = call ptr @make()
; CHECK: %tested = call ptr @make()
define void @dropped(i1 %c) {
  %poisonous = call ptr @make()
  call void @takesPoison(ptr %poisonous)
  %copied = call ptr @make()
  call void @takesCopy(ptr byval(i8) align 8 %copied)
  %early = call ptr @make()
  call void @mayExit()
  call void @takes(ptr %early)
  %tested = call ptr @make()
  br i1 %c, label %use, label %end
use:
  call void @takes(ptr %tested)
  br label %end
end:
  ret void
}
