; RUN: miniopt %s | %valid14 | FileCheck %s
; RUN: miniopt -instcombine %s | %valid14
declare i32 @personality(...)
declare i8* @make()
declare void @drop(i32*)

; A cast that a catchswitch block cannot hold follows the definition. A phi there gets a twin.
; CHECK-LABEL: @dispatch
; CHECK: %made.cast = bitcast i8* %made to i32*
; CHECK: %loaded.cast = bitcast i8* %loaded to i32*
; CHECK: %either.cast = phi i32* [ %made.cast{{.*}}, %first ], [ %loaded.cast{{.*}}, %second ]
; CHECK: %c = phi i32* [ %either.cast, %switch ]
define void @dispatch(i8** %p) personality i32 (...)* @personality {
  %made = invoke i8* @make() to label %join unwind label %out
join:
  %merged = phi i8* [ null, %0 ]
  %loaded = load i8*, i8** %p
  br label %first
first:
  invoke i8* @make() to label %second unwind label %switch
second:
  invoke i8* @make() to label %done unwind label %switch
switch:
  %either = phi i8* [ %made, %first ], [ %loaded, %second ]
  %s = catchswitch within none [label %catch] unwind label %clean
catch:
  %pad = catchpad within %s []
  catchret from %pad to label %done
clean:
  %a = phi i32* [ %made, %switch ]
  %b = phi i32* [ %loaded, %switch ]
  %c = phi i32* [ %either, %switch ]
  %d = phi i32* [ %merged, %switch ]
  %t = cleanuppad within none []
  call void @drop(i32* %c) [ "funclet"(token %t) ]
  cleanupret from %t unwind to caller
out:
  %u = cleanuppad within none []
  cleanupret from %u unwind to caller
done:
  ret void
}

; A swifterror slot cannot be cast.
; CHECK-LABEL: @swift
; CHECK-NEXT: call void bitcast ({{.*}} @fail to void (i32**)*)(i32** swifterror %error)
; CHECK-NEXT: %value = load i32*, i32** %error
declare void @fail(i64** swifterror)
define i8* @swift(i32** swifterror %error) {
  call void bitcast (void (i64**)* @fail to void (i32**)*)(i32** swifterror %error)
  %value = load i8*, i8** %error
  ret i8* %value
}
