import miniopt


@miniopt.function_pass("my-dce", "Remove unused instructions")
def dce(function: miniopt.Function, context: miniopt.PassContext) -> None:
    pending = set(function.instructions)
    while pending:
        instruction = pending.pop()
        if instruction.users or not instruction.is_removable:
            continue
        # Its operands may be about to lose their last use.
        pending.update(operand for operand in instruction.operands if isinstance(operand, miniopt.Instruction))
        context.done(instruction, f"{instruction.spelling} is unused")
        context.count("instructions removed")
        instruction.erase()
