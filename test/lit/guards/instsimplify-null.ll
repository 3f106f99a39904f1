; RUN: miniopt -instsimplify %s | %valid | %keeps %s
@g = global i32 0
declare void @use(...)

; `p == null ? null : p` is `p`. These only look like it.
define void @choices(ptr %p, ptr %q, ptr addrspace(1) %far) {
  %isNull = icmp eq ptr %p, null
  %gone = select i1 %isNull, ptr null, ptr %p
  %kept.anotherPointer = select i1 %isNull, ptr null, ptr %q
  %kept.anotherDefault = select i1 %isNull, ptr @g, ptr %p
  %isQ = icmp eq ptr %p, %q
  %kept.anotherTest = select i1 %isQ, ptr null, ptr %p
  %isPositive = icmp sgt ptr %p, null
  %kept.order = select i1 %isPositive, ptr %p, ptr null
  %farIsNull = icmp eq ptr addrspace(1) %far, null
  %kept.otherSpace = select i1 %farIsNull, ptr addrspace(1) null, ptr addrspace(1) %far
  call void (...) @use(ptr %gone, ptr %kept.anotherPointer, ptr %kept.anotherDefault, ptr %kept.anotherTest)
  call void (...) @use(ptr %kept.order, ptr addrspace(1) %kept.otherSpace)
  ret void
}

define i1 @notZeroHasNoSign(i32 %x) {
  %odd = or i32 %x, 1
  %kept = icmp sgt i32 %odd, 0
  ret i1 %kept
}

define i1 @beyond64Bits(i8 %x) {
  %wide = sext i8 %x to i65
  %kept = icmp ult i65 %wide, 1
  ret i1 %kept
}
