; to[i] += 3 * from[i]. Take away both 'noalias', and
; miniopt must first test whether the arrays overlap.
target triple = "x86_64-pc-linux-gnu"

define void @add_scaled(ptr noalias %to, ptr noalias %from) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr inbounds i32, ptr %from, i64 %i
  %target = getelementptr inbounds i32, ptr %to, i64 %i
  %a = load i32, ptr %source
  %b = load i32, ptr %target
  %scaled = mul i32 %a, 3
  %sum = add i32 %b, %scaled
  store i32 %sum, ptr %target
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, 1024
  br i1 %again, label %loop, label %done

done:
  ret void
}
