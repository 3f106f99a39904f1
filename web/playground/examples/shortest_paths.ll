; What clang -O0 makes of examples/hundred_lines.sy, less its attributes:
; shortest paths in a random graph, by two methods that must agree.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@N = constant i32 64, align 4
@FAR = constant i32 1000000, align 4
@seed = global i32 12345, align 4
@heapSize = global i32 0, align 4
@heap = global [4096 x i32] zeroinitializer, align 16
@weight = global [64 x [64 x i32]] zeroinitializer, align 16
@best = global [64 x [64 x i32]] zeroinitializer, align 16

define i32 @next(i32 %limit) {
entry:
  %limit.addr = alloca i32, align 4
  store i32 %limit, ptr %limit.addr, align 4
  %0 = load i32, ptr @seed, align 4
  %mul = mul nsw i32 %0, 1103
  %add = add nsw i32 %mul, 12345
  %rem = srem i32 %add, 1000003
  store i32 %rem, ptr @seed, align 4
  %1 = load i32, ptr @seed, align 4
  %2 = load i32, ptr %limit.addr, align 4
  %rem1 = srem i32 %1, %2
  ret i32 %rem1
}

define i32 @min(i32 %a, i32 %b) {
entry:
  %retval = alloca i32, align 4
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4
  store i32 %b, ptr %b.addr, align 4
  %0 = load i32, ptr %a.addr, align 4
  %1 = load i32, ptr %b.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %if.then, label %if.end

if.then:
  %2 = load i32, ptr %a.addr, align 4
  store i32 %2, ptr %retval, align 4
  br label %return

if.end:
  %3 = load i32, ptr %b.addr, align 4
  store i32 %3, ptr %retval, align 4
  br label %return

return:
  %4 = load i32, ptr %retval, align 4
  ret i32 %4
}

define void @push(i32 %item) {
entry:
  %item.addr = alloca i32, align 4
  %at = alloca i32, align 4
  store i32 %item, ptr %item.addr, align 4
  %0 = load i32, ptr @heapSize, align 4
  store i32 %0, ptr %at, align 4
  %1 = load i32, ptr @heapSize, align 4
  %add = add nsw i32 %1, 1
  store i32 %add, ptr @heapSize, align 4
  br label %while.cond

while.cond:
  %2 = load i32, ptr %at, align 4
  %cmp = icmp sgt i32 %2, 0
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:
  %3 = load i32, ptr %at, align 4
  %sub = sub nsw i32 %3, 1
  %div = sdiv i32 %sub, 2
  %idxprom = sext i32 %div to i64
  %arrayidx = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom
  %4 = load i32, ptr %arrayidx, align 4
  %5 = load i32, ptr %item.addr, align 4
  %cmp1 = icmp sgt i32 %4, %5
  br label %land.end

land.end:
  %6 = phi i1 [ false, %while.cond ], [ %cmp1, %land.rhs ]
  br i1 %6, label %while.body, label %while.end

while.body:
  %7 = load i32, ptr %at, align 4
  %sub2 = sub nsw i32 %7, 1
  %div3 = sdiv i32 %sub2, 2
  %idxprom4 = sext i32 %div3 to i64
  %arrayidx5 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom4
  %8 = load i32, ptr %arrayidx5, align 4
  %9 = load i32, ptr %at, align 4
  %idxprom6 = sext i32 %9 to i64
  %arrayidx7 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom6
  store i32 %8, ptr %arrayidx7, align 4
  %10 = load i32, ptr %at, align 4
  %sub8 = sub nsw i32 %10, 1
  %div9 = sdiv i32 %sub8, 2
  store i32 %div9, ptr %at, align 4
  br label %while.cond

while.end:
  %11 = load i32, ptr %item.addr, align 4
  %12 = load i32, ptr %at, align 4
  %idxprom10 = sext i32 %12 to i64
  %arrayidx11 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom10
  store i32 %11, ptr %arrayidx11, align 4
  ret void
}

define i32 @pop() {
entry:
  %top = alloca i32, align 4
  %item = alloca i32, align 4
  %at = alloca i32, align 4
  %child = alloca i32, align 4
  %0 = load i32, ptr @heap, align 16
  store i32 %0, ptr %top, align 4
  %1 = load i32, ptr @heapSize, align 4
  %sub = sub nsw i32 %1, 1
  store i32 %sub, ptr @heapSize, align 4
  %2 = load i32, ptr @heapSize, align 4
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom
  %3 = load i32, ptr %arrayidx, align 4
  store i32 %3, ptr %item, align 4
  store i32 0, ptr %at, align 4
  br label %while.cond

while.cond:
  %4 = load i32, ptr %at, align 4
  %mul = mul nsw i32 2, %4
  %add = add nsw i32 %mul, 1
  %5 = load i32, ptr @heapSize, align 4
  %cmp = icmp slt i32 %add, %5
  br i1 %cmp, label %while.body, label %while.end

while.body:
  %6 = load i32, ptr %at, align 4
  %mul1 = mul nsw i32 2, %6
  %add2 = add nsw i32 %mul1, 1
  store i32 %add2, ptr %child, align 4
  %7 = load i32, ptr %child, align 4
  %add3 = add nsw i32 %7, 1
  %8 = load i32, ptr @heapSize, align 4
  %cmp4 = icmp slt i32 %add3, %8
  br i1 %cmp4, label %land.lhs.true, label %if.end

land.lhs.true:
  %9 = load i32, ptr %child, align 4
  %add5 = add nsw i32 %9, 1
  %idxprom6 = sext i32 %add5 to i64
  %arrayidx7 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom6
  %10 = load i32, ptr %arrayidx7, align 4
  %11 = load i32, ptr %child, align 4
  %idxprom8 = sext i32 %11 to i64
  %arrayidx9 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom8
  %12 = load i32, ptr %arrayidx9, align 4
  %cmp10 = icmp slt i32 %10, %12
  br i1 %cmp10, label %if.then, label %if.end

if.then:
  %13 = load i32, ptr %child, align 4
  %add11 = add nsw i32 %13, 1
  store i32 %add11, ptr %child, align 4
  br label %if.end

if.end:
  %14 = load i32, ptr %child, align 4
  %idxprom12 = sext i32 %14 to i64
  %arrayidx13 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom12
  %15 = load i32, ptr %arrayidx13, align 4
  %16 = load i32, ptr %item, align 4
  %cmp14 = icmp sge i32 %15, %16
  br i1 %cmp14, label %if.then15, label %if.end16

if.then15:
  br label %while.end

if.end16:
  %17 = load i32, ptr %child, align 4
  %idxprom17 = sext i32 %17 to i64
  %arrayidx18 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom17
  %18 = load i32, ptr %arrayidx18, align 4
  %19 = load i32, ptr %at, align 4
  %idxprom19 = sext i32 %19 to i64
  %arrayidx20 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom19
  store i32 %18, ptr %arrayidx20, align 4
  %20 = load i32, ptr %child, align 4
  store i32 %20, ptr %at, align 4
  br label %while.cond

while.end:
  %21 = load i32, ptr %item, align 4
  %22 = load i32, ptr %at, align 4
  %idxprom21 = sext i32 %22 to i64
  %arrayidx22 = getelementptr inbounds [4096 x i32], ptr @heap, i64 0, i64 %idxprom21
  store i32 %21, ptr %arrayidx22, align 4
  %23 = load i32, ptr %top, align 4
  ret i32 %23
}

define void @dijkstra(i32 %start, ptr %distance) {
entry:
  %start.addr = alloca i32, align 4
  %distance.addr = alloca ptr, align 8
  %i = alloca i32, align 4
  %from = alloca i32, align 4
  store i32 %start, ptr %start.addr, align 4
  store ptr %distance, ptr %distance.addr, align 8
  store i32 0, ptr %i, align 4
  br label %while.cond

while.cond:
  %0 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %0, 64
  br i1 %cmp, label %while.body, label %while.end

while.body:
  %1 = load ptr, ptr %distance.addr, align 8
  %2 = load i32, ptr %i, align 4
  %idxprom = sext i32 %2 to i64
  %arrayidx = getelementptr inbounds i32, ptr %1, i64 %idxprom
  store i32 1000000, ptr %arrayidx, align 4
  %3 = load i32, ptr %i, align 4
  %add = add nsw i32 %3, 1
  store i32 %add, ptr %i, align 4
  br label %while.cond

while.end:
  %4 = load ptr, ptr %distance.addr, align 8
  %5 = load i32, ptr %start.addr, align 4
  %idxprom1 = sext i32 %5 to i64
  %arrayidx2 = getelementptr inbounds i32, ptr %4, i64 %idxprom1
  store i32 0, ptr %arrayidx2, align 4
  %6 = load i32, ptr %start.addr, align 4
  call void @push(i32 %6)
  br label %while.cond3

while.cond3:
  %7 = load i32, ptr @heapSize, align 4
  %cmp4 = icmp sgt i32 %7, 0
  br i1 %cmp4, label %while.body5, label %while.end33

while.body5:
  %call = call i32 @pop()
  %rem = srem i32 %call, 64
  store i32 %rem, ptr %from, align 4
  store i32 0, ptr %i, align 4
  br label %while.cond6

while.cond6:
  %8 = load i32, ptr %i, align 4
  %cmp7 = icmp slt i32 %8, 64
  br i1 %cmp7, label %while.body8, label %while.end32

while.body8:
  %9 = load ptr, ptr %distance.addr, align 8
  %10 = load i32, ptr %from, align 4
  %idxprom9 = sext i32 %10 to i64
  %arrayidx10 = getelementptr inbounds i32, ptr %9, i64 %idxprom9
  %11 = load i32, ptr %arrayidx10, align 4
  %12 = load i32, ptr %from, align 4
  %idxprom11 = sext i32 %12 to i64
  %arrayidx12 = getelementptr inbounds [64 x [64 x i32]], ptr @weight, i64 0, i64 %idxprom11
  %13 = load i32, ptr %i, align 4
  %idxprom13 = sext i32 %13 to i64
  %arrayidx14 = getelementptr inbounds [64 x i32], ptr %arrayidx12, i64 0, i64 %idxprom13
  %14 = load i32, ptr %arrayidx14, align 4
  %add15 = add nsw i32 %11, %14
  %15 = load ptr, ptr %distance.addr, align 8
  %16 = load i32, ptr %i, align 4
  %idxprom16 = sext i32 %16 to i64
  %arrayidx17 = getelementptr inbounds i32, ptr %15, i64 %idxprom16
  %17 = load i32, ptr %arrayidx17, align 4
  %cmp18 = icmp slt i32 %add15, %17
  br i1 %cmp18, label %if.then, label %if.end

if.then:
  %18 = load ptr, ptr %distance.addr, align 8
  %19 = load i32, ptr %from, align 4
  %idxprom19 = sext i32 %19 to i64
  %arrayidx20 = getelementptr inbounds i32, ptr %18, i64 %idxprom19
  %20 = load i32, ptr %arrayidx20, align 4
  %21 = load i32, ptr %from, align 4
  %idxprom21 = sext i32 %21 to i64
  %arrayidx22 = getelementptr inbounds [64 x [64 x i32]], ptr @weight, i64 0, i64 %idxprom21
  %22 = load i32, ptr %i, align 4
  %idxprom23 = sext i32 %22 to i64
  %arrayidx24 = getelementptr inbounds [64 x i32], ptr %arrayidx22, i64 0, i64 %idxprom23
  %23 = load i32, ptr %arrayidx24, align 4
  %add25 = add nsw i32 %20, %23
  %24 = load ptr, ptr %distance.addr, align 8
  %25 = load i32, ptr %i, align 4
  %idxprom26 = sext i32 %25 to i64
  %arrayidx27 = getelementptr inbounds i32, ptr %24, i64 %idxprom26
  store i32 %add25, ptr %arrayidx27, align 4
  %26 = load ptr, ptr %distance.addr, align 8
  %27 = load i32, ptr %i, align 4
  %idxprom28 = sext i32 %27 to i64
  %arrayidx29 = getelementptr inbounds i32, ptr %26, i64 %idxprom28
  %28 = load i32, ptr %arrayidx29, align 4
  %mul = mul nsw i32 %28, 64
  %29 = load i32, ptr %i, align 4
  %add30 = add nsw i32 %mul, %29
  call void @push(i32 %add30)
  br label %if.end

if.end:
  %30 = load i32, ptr %i, align 4
  %add31 = add nsw i32 %30, 1
  store i32 %add31, ptr %i, align 4
  br label %while.cond6

while.end32:
  br label %while.cond3

while.end33:
  ret void
}

define void @floyd() {
entry:
  %k = alloca i32, align 4
  %i = alloca i32, align 4
  %j = alloca i32, align 4
  store i32 0, ptr %k, align 4
  br label %while.cond

while.cond:
  %0 = load i32, ptr %k, align 4
  %cmp = icmp slt i32 %0, 64
  br i1 %cmp, label %while.body, label %while.end25

while.body:
  store i32 0, ptr %i, align 4
  br label %while.cond1

while.cond1:
  %1 = load i32, ptr %i, align 4
  %cmp2 = icmp slt i32 %1, 64
  br i1 %cmp2, label %while.body3, label %while.end23

while.body3:
  store i32 0, ptr %j, align 4
  br label %while.cond4

while.cond4:
  %2 = load i32, ptr %j, align 4
  %cmp5 = icmp slt i32 %2, 64
  br i1 %cmp5, label %while.body6, label %while.end

while.body6:
  %3 = load i32, ptr %i, align 4
  %idxprom = sext i32 %3 to i64
  %arrayidx = getelementptr inbounds [64 x [64 x i32]], ptr @best, i64 0, i64 %idxprom
  %4 = load i32, ptr %j, align 4
  %idxprom7 = sext i32 %4 to i64
  %arrayidx8 = getelementptr inbounds [64 x i32], ptr %arrayidx, i64 0, i64 %idxprom7
  %5 = load i32, ptr %arrayidx8, align 4
  %6 = load i32, ptr %i, align 4
  %idxprom9 = sext i32 %6 to i64
  %arrayidx10 = getelementptr inbounds [64 x [64 x i32]], ptr @best, i64 0, i64 %idxprom9
  %7 = load i32, ptr %k, align 4
  %idxprom11 = sext i32 %7 to i64
  %arrayidx12 = getelementptr inbounds [64 x i32], ptr %arrayidx10, i64 0, i64 %idxprom11
  %8 = load i32, ptr %arrayidx12, align 4
  %9 = load i32, ptr %k, align 4
  %idxprom13 = sext i32 %9 to i64
  %arrayidx14 = getelementptr inbounds [64 x [64 x i32]], ptr @best, i64 0, i64 %idxprom13
  %10 = load i32, ptr %j, align 4
  %idxprom15 = sext i32 %10 to i64
  %arrayidx16 = getelementptr inbounds [64 x i32], ptr %arrayidx14, i64 0, i64 %idxprom15
  %11 = load i32, ptr %arrayidx16, align 4
  %add = add nsw i32 %8, %11
  %call = call i32 @min(i32 %5, i32 %add)
  %12 = load i32, ptr %i, align 4
  %idxprom17 = sext i32 %12 to i64
  %arrayidx18 = getelementptr inbounds [64 x [64 x i32]], ptr @best, i64 0, i64 %idxprom17
  %13 = load i32, ptr %j, align 4
  %idxprom19 = sext i32 %13 to i64
  %arrayidx20 = getelementptr inbounds [64 x i32], ptr %arrayidx18, i64 0, i64 %idxprom19
  store i32 %call, ptr %arrayidx20, align 4
  %14 = load i32, ptr %j, align 4
  %add21 = add nsw i32 %14, 1
  store i32 %add21, ptr %j, align 4
  br label %while.cond4

while.end:
  %15 = load i32, ptr %i, align 4
  %add22 = add nsw i32 %15, 1
  store i32 %add22, ptr %i, align 4
  br label %while.cond1

while.end23:
  %16 = load i32, ptr %k, align 4
  %add24 = add nsw i32 %16, 1
  store i32 %add24, ptr %k, align 4
  br label %while.cond

while.end25:
  ret void
}

define i32 @main() {
entry:
  %retval = alloca i32, align 4
  %i = alloca i32, align 4
  %saved_stack = alloca ptr, align 8
  %cleanup.dest.slot = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  store i32 0, ptr %i, align 4
  br label %while.cond

while.cond:
  %0 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %0, 4096
  br i1 %cmp, label %while.body, label %while.end

while.body:
  %1 = load i32, ptr %i, align 4
  %div = sdiv i32 %1, 64
  %2 = load i32, ptr %i, align 4
  %rem = srem i32 %2, 64
  %cmp1 = icmp ne i32 %div, %rem
  br i1 %cmp1, label %if.then, label %if.end

if.then:
  %call = call i32 @next(i32 100)
  %add = add nsw i32 1, %call
  %3 = load i32, ptr %i, align 4
  %div2 = sdiv i32 %3, 64
  %idxprom = sext i32 %div2 to i64
  %arrayidx = getelementptr inbounds [64 x [64 x i32]], ptr @weight, i64 0, i64 %idxprom
  %4 = load i32, ptr %i, align 4
  %rem3 = srem i32 %4, 64
  %idxprom4 = sext i32 %rem3 to i64
  %arrayidx5 = getelementptr inbounds [64 x i32], ptr %arrayidx, i64 0, i64 %idxprom4
  store i32 %add, ptr %arrayidx5, align 4
  br label %if.end

if.end:
  %5 = load i32, ptr %i, align 4
  %div6 = sdiv i32 %5, 64
  %idxprom7 = sext i32 %div6 to i64
  %arrayidx8 = getelementptr inbounds [64 x [64 x i32]], ptr @weight, i64 0, i64 %idxprom7
  %6 = load i32, ptr %i, align 4
  %rem9 = srem i32 %6, 64
  %idxprom10 = sext i32 %rem9 to i64
  %arrayidx11 = getelementptr inbounds [64 x i32], ptr %arrayidx8, i64 0, i64 %idxprom10
  %7 = load i32, ptr %arrayidx11, align 4
  %8 = load i32, ptr %i, align 4
  %div12 = sdiv i32 %8, 64
  %idxprom13 = sext i32 %div12 to i64
  %arrayidx14 = getelementptr inbounds [64 x [64 x i32]], ptr @best, i64 0, i64 %idxprom13
  %9 = load i32, ptr %i, align 4
  %rem15 = srem i32 %9, 64
  %idxprom16 = sext i32 %rem15 to i64
  %arrayidx17 = getelementptr inbounds [64 x i32], ptr %arrayidx14, i64 0, i64 %idxprom16
  store i32 %7, ptr %arrayidx17, align 4
  %10 = load i32, ptr %i, align 4
  %add18 = add nsw i32 %10, 1
  store i32 %add18, ptr %i, align 4
  br label %while.cond

while.end:
  call void @floyd()
  %11 = call ptr @llvm.stacksave.p0()
  store ptr %11, ptr %saved_stack, align 8
  %vla = alloca i32, i64 64, align 16
  call void @dijkstra(i32 0, ptr %vla)
  store i32 0, ptr %i, align 4
  br label %while.cond19

while.cond19:
  %12 = load i32, ptr %i, align 4
  %cmp20 = icmp slt i32 %12, 64
  br i1 %cmp20, label %while.body21, label %while.end30

while.body21:
  %13 = load i32, ptr %i, align 4
  %idxprom22 = sext i32 %13 to i64
  %arrayidx23 = getelementptr inbounds i32, ptr %vla, i64 %idxprom22
  %14 = load i32, ptr %arrayidx23, align 4
  %15 = load i32, ptr %i, align 4
  %idxprom24 = sext i32 %15 to i64
  %arrayidx25 = getelementptr inbounds [64 x i32], ptr @best, i64 0, i64 %idxprom24
  %16 = load i32, ptr %arrayidx25, align 4
  %cmp26 = icmp ne i32 %14, %16
  br i1 %cmp26, label %if.then27, label %if.end28

if.then27:
  store i32 1, ptr %retval, align 4
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

if.end28:
  %17 = load i32, ptr %i, align 4
  %add29 = add nsw i32 %17, 1
  store i32 %add29, ptr %i, align 4
  br label %while.cond19

while.end30:
  call void @putarray(i32 64, ptr %vla)
  store i32 0, ptr %retval, align 4
  store i32 1, ptr %cleanup.dest.slot, align 4
  br label %cleanup

cleanup:
  %18 = load ptr, ptr %saved_stack, align 8
  call void @llvm.stackrestore.p0(ptr %18)
  %19 = load i32, ptr %retval, align 4
  ret i32 %19
}

declare ptr @llvm.stacksave.p0()

declare void @putarray(i32, ptr)

declare void @llvm.stackrestore.p0(ptr)
