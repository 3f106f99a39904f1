; What a reader of the text could get wrong.
%node = type { i32, ptr }
%0 = type { %node, i8 }

declare void @sink(ptr, ...)
declare i32 @personality(...)

define i32 @namesOfTypes(ptr byval(%node) %in, i1 %c) {
entry:
  %node = alloca %node
  %0 = load i32, ptr %in
  br label %middle
middle:
  %field = getelementptr inbounds %node, ptr %in, i32 0, i32 1
  %whole = load %0, ptr %field
  %array = alloca [2 x %node]
  call void (ptr, ...) @sink(ptr byval(%node) %array, %0 %whole) [ "label %entry %c"() ]
  ret i32 0
}

define void @twoWaysIn(i1 %c, i32 %"a b") {
  br i1 %c, label %"left; side", label %right
"left; side":
  br label %right
right:
  %x = add i32 %"a b", 1
  br i1 %c, label %"left; side", label %self
self:
  br i1 %c, label %self, label %self
unreachable:
  %y = add i32 %x, 1
  br label %self
}

define i32 @leavesTwoLoops(i32 %n, ptr %target) personality ptr @personality {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %j, %inner ], [ %j, %inner ], [ 1, %pad ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %n, %call ]
  switch i32 %j, label %call [
    i32 0, label %outer
    i32 1, label %outer
    i32 2, label %jump
  ]
call:
  invoke void (ptr, ...) @sink(ptr blockaddress(@leavesTwoLoops, %done)) to label %inner unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %outer
jump:
  indirectbr ptr %target, [label %done, label %jump]
done:
  ret i32 %i
}
