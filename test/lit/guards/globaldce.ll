; RUN: miniopt -globaldce %s | %valid | FileCheck %s --implicit-check-not=@dead
module asm "\09call _with_underscore@PLT"
module asm ".macro load x; mov \5Cx, %eax; .endm"
module asm ".quad .Lprivate, has.dot, number2, unmangled, deadly, dead3, xxdead4"
$group = comdat any

; Assembly names them, each in its way.
; CHECK: @with_underscore =
; CHECK: @private =
; CHECK: @has.dot =
; CHECK: @number2 =
; CHECK: @"\01unmangled" =
@with_underscore = internal global i32 0
@private = private global i32 0
@has.dot = internal global i32 0
@number2 = internal global i32 0
@"\01unmangled" = internal global i32 0

; Assembly has only longer words, or a part of the name; and it cannot name a number.
; CHECK-NOT: @0
@dead = internal global i32 0
@dead4 = internal global i32 0
@dead.number2 = internal global i32 0
@0 = internal global i32 0

; `!associated` must name a global.
; CHECK: @leader =
@leader = internal global i32 0
@follower = global i32 0, section "table", !associated !{ptr @leader}

; The linker may pick this copy of the group for other modules too.
; CHECK: @in_group =
@group = weak_odr global i32 0, comdat
@in_group = linkonce_odr global i32 0, comdat($group)

; Other modules count on it.
; CHECK: @weak =
@weak = weak global i32 0
@dead_once = linkonce global i32 0
declare void @dead_declaration()

; An alias is in the group of what it names, also through another alias.
; CHECK: @alias_in_group =
; CHECK: @alias_of_alias =
@alias_in_group = linkonce_odr alias i32, ptr @group
@alias_of_alias = linkonce_odr alias i8, getelementptr (i8, ptr @alias_in_group, i64 1)
@dead_alias = linkonce_odr alias i32, ptr @follower
@dead_absolute = linkonce_odr alias i32, inttoptr (i64 64 to ptr)
