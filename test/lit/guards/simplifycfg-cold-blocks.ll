; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@type = external global i8
declare void @a()
declare void @b()
declare void @use(...)
declare i32 @personality(...)

; --- Handlers that do nothing

; CHECK-LABEL: @resumesInLaterBlock(
; CHECK-NEXT: call void @a()
define void @resumesInLaterBlock() personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %middle
middle:
  %passed = phi { ptr, i32 } [ %exception, %pad ]
  br label %last
last:
  resume { ptr, i32 } %passed
}

; CHECK-LABEL: @resumesWithoutPhi(
; CHECK-NEXT: call void @a()
define void @resumesWithoutPhi() personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %last
last:
  resume { ptr, i32 } %exception
}

; CHECK-LABEL: @resumesOtherPointer(
; CHECK-NEXT: invoke
define void @resumesOtherPointer(ptr %other) personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad ptr cleanup
  resume ptr %other
}

; CHECK-LABEL: @resumesPartOfOther(
; CHECK-NEXT: invoke
define void @resumesPartOfOther({ ptr, i32 } %other) personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  %object = extractvalue { ptr, i32 } %other, 0
  %selector = extractvalue { ptr, i32 } %exception, 1
  %half = insertvalue { ptr, i32 } poison, ptr %object, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %selector, 1
  resume { ptr, i32 } %whole
}

; CHECK-LABEL: @resumesHalfOfMember(
; CHECK-NEXT: invoke
define void @resumesHalfOfMember() personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad { [2 x i32] } cleanup
  %half = extractvalue { [2 x i32] } %exception, 0, 1
  %changed = insertvalue { [2 x i32] } zeroinitializer, i32 %half, 0, 1
  resume { [2 x i32] } %changed
}

; --- Equal blocks

; CHECK-LABEL: @eachUsesItsException(
; CHECK: landingpad
; CHECK-NOT: landingpad
; CHECK: {{^}}}
define void @eachUsesItsException() personality ptr @personality {
  invoke void @a() to label %next unwind label %first
next:
  invoke void @b() to label %end unwind label %second
end:
  ret void
first:
  %one = landingpad { ptr, i32 } cleanup
  call void @a()
  resume { ptr, i32 } %one
second:
  %two = landingpad { ptr, i32 } cleanup
  call void @a()
  resume { ptr, i32 } %two
}

; CHECK-LABEL: @onlyOneCleansUp(
; CHECK-COUNT-2: landingpad
define void @onlyOneCleansUp() personality ptr @personality {
  invoke void @a() to label %next unwind label %first
next:
  invoke void @b() to label %end unwind label %second
end:
  ret void
first:
  %one = landingpad { ptr, i32 } catch ptr @type
  call void @a()
  unreachable
second:
  %two = landingpad { ptr, i32 } cleanup catch ptr @type
  call void @a()
  unreachable
}

; CHECK-LABEL: @padsThatTest(
; CHECK-COUNT-2: landingpad
define void @padsThatTest(i1 %c) personality ptr @personality {
entry:
  invoke void @a() to label %next unwind label %first
next:
  invoke void @b() to label %end unwind label %second
first:
  %one = landingpad { ptr, i32 } catch ptr null
  br i1 %c, label %report, label %end
second:
  %two = landingpad { ptr, i32 } catch ptr null
  br i1 %c, label %report, label %end
report:
  call void @b()
  ret void
end:
  ret void
}

; CHECK-LABEL: @onlyOnePadClosesLoop(
; CHECK-COUNT-2: landingpad
define void @onlyOnePadClosesLoop() personality ptr @personality {
entry:
  invoke void @a() to label %end unwind label %first
first:
  %one = landingpad { ptr, i32 } catch ptr null
  br label %retry
retry:
  invoke void @b() to label %end unwind label %second
second:
  %two = landingpad { ptr, i32 } catch ptr null
  br label %retry, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @notCold(
; CHECK-COUNT-2: call void @a()
; CHECK-COUNT-2: call void @b()
define void @notCold(i32 %x) {
  switch i32 %x, label %end [ i32 0, label %first  i32 2, label %second  i32 4, label %third  i32 6, label %fourth ]
first:
  call void @a()
  br label %end
second:
  call void @a()
  br label %end
third:
  call void @b()
  ret void
fourth:
  call void @b()
  ret void
end:
  ret void
}

; CHECK-LABEL: @phisWithOtherSources(
; CHECK-COUNT-2: phi i32
define void @phisWithOtherSources(i32 %x) {
entry:
  switch i32 %x, label %left [ i32 0, label %first  i32 2, label %second  i32 4, label %right ]
left:
  call void @a()
  br label %first
right:
  call void @b()
  br label %second
first:
  %one = phi i32 [ 1, %entry ], [ 2, %left ]
  call void (...) @use(i32 %one)
  unreachable
second:
  %two = phi i32 [ 1, %right ], [ 2, %entry ]
  call void (...) @use(i32 %two)
  unreachable
}

; CHECK-LABEL: @addressesTaken(
; CHECK-COUNT-2: call void @a()
define void @addressesTaken(i1 %c) {
  %target = select i1 %c, ptr blockaddress(@addressesTaken, %first), ptr blockaddress(@addressesTaken, %second)
  indirectbr ptr %target, [label %first, label %second]
first:
  call void @a()
  unreachable
second:
  call void @a()
  unreachable
}

; CHECK-LABEL: @labelsOfAssembly(
; CHECK-COUNT-2: call void @a()
define void @labelsOfAssembly() {
  callbr void asm "", "!i,!i"() to label %end [label %first, label %second]
first:
  call void @a()
  unreachable
second:
  call void @a()
  unreachable
end:
  ret void
}

; CHECK-LABEL: @seventeenInstructions(
; CHECK-COUNT-32: call void @a()
define void @seventeenInstructions(i32 %x) {
  switch i32 %x, label %end [ i32 0, label %first  i32 2, label %second ]
first:
  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()
  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()
  unreachable
second:
  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()
  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()
  unreachable
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
