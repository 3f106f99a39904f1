; In the style of a Cminus compiler: typed pointers, a check of each index, and a void main.
declare i32 @input()
declare void @output(i32)
declare void @outputFloat(float)
declare void @neg_idx_except()
@values = global [8 x i32] zeroinitializer

define void @main() {
label_entry:
  %i = alloca i32
  %sum = alloca i32
  store i32 0, i32* %i
  store i32 0, i32* %sum
  br label %label_test
label_test:
  %op0 = load i32, i32* %i
  %op1 = icmp slt i32 %op0, 4
  %op2 = zext i1 %op1 to i32
  %op3 = icmp ne i32 %op2, 0
  br i1 %op3, label %label_check, label %label_done
label_check:
  %op4 = icmp slt i32 %op0, 0
  br i1 %op4, label %label_negative, label %label_body
label_negative:
  call void @neg_idx_except()
  br label %label_body
label_body:
  %op5 = getelementptr [8 x i32], [8 x i32]* @values, i32 0, i32 %op0
  %op6 = call i32 @input()
  store i32 %op6, i32* %op5
  %op7 = load i32, i32* %sum
  %op8 = add i32 %op7, %op6
  store i32 %op8, i32* %sum
  %op9 = add i32 %op0, 1
  store i32 %op9, i32* %i
  br label %label_test
label_done:
  %op10 = load i32, i32* %sum
  call void @output(i32 %op10)
  %op11 = sitofp i32 %op10 to float
  %op12 = fdiv float %op11, 0x4010000000000000
  call void @outputFloat(float %op12)
  ret void
}
