"""py-mem2reg: keeps local variables in SSA values instead of memory.

1. Find the slots: the allocas of the entry block that are only loaded and stored.
2. Place a phi for a slot in the iterated dominance frontier of the blocks that store to it.
3. Rename: a load gives what was last stored. A block starts with its phi, or else with the value that its immediate
   dominator ends with.
4. Prune the phis that nothing needs."""
import miniopt
from miniopt import Block, Function, Instruction, Value

Contents = dict[Value, Value]  # For each slot, the value that it holds.
Phis = dict[Instruction, Instruction]  # For each new phi, its slot.


def is_plain_access(user: Instruction, slot: Instruction) -> bool:
    if user.has("volatile") or user.has("atomic"):
        return False
    if user.opcode == "load":
        return user.type.bare == slot.content_type.bare
    # Storing the slot's own address lets it escape.
    return user.opcode == "store" and user.operand(0) != slot and user.operand(0).type.bare == slot.content_type.bare


def is_promotable(slot: Instruction) -> bool:
    return slot.opcode == "alloca" and not slot.operands and all(is_plain_access(user, slot) for user in slot.users)


def place_phis(slot: Instruction, phis: Phis) -> None:
    pending = [user.block for user in slot.users if user.opcode == "store"]
    has_phi = set()
    while pending:
        for join in pending.pop().dominance_frontier:
            if join not in has_phi:
                has_phi.add(join)
                phis[miniopt.IRBuilder(join).phi(slot.content_type, slot.name)] = slot
                pending.append(join)  # A phi defines the variable too.


def rename_in(block: Block, contents: Contents, phis: Phis) -> Contents:
    """Takes the contents at the start of the block, and returns those at its end."""
    contents = dict(contents)
    for instruction in block.instructions:
        if instruction in phis:
            contents[phis[instruction]] = instruction
        elif instruction.opcode == "load" and instruction.operand(0) in contents:
            instruction.replace_uses(contents[instruction.operand(0)])
            instruction.erase()
        elif instruction.opcode == "store" and instruction.operand(1) in contents:
            # In a block that never runs, any value will do.
            if block.is_reachable:
                contents[instruction.operand(1)] = instruction.operand(0)
            instruction.erase()
    return contents


def rename(function: Function, slots: list[Instruction], phis: Phis) -> None:
    unset: Contents = {slot: slot.content_type.constant("undef") for slot in slots}
    at_end: dict[Block, Contents] = {}
    # In this order a block comes after its dominators.
    for block in function.reverse_postorder + [block for block in function.blocks if not block.is_reachable]:
        dominator = block.immediate_dominator
        at_end[block] = rename_in(block, at_end[dominator] if dominator else unset, phis)
    for phi, slot in phis.items():
        for source in phi.block.predecessors:
            phi.add_entry(at_end[source][slot], source)


def unneeded_phis(phis: Phis) -> set[Instruction]:
    """Those that only other unneeded phis use."""
    unneeded = set(phis)
    pending: list[Value] = [phi for phi in phis if any(user not in phis for user in phi.users)]
    while pending:
        needed = pending.pop()
        if isinstance(needed, Instruction) and needed in unneeded:
            unneeded.remove(needed)
            pending += needed.operands
    return unneeded


@miniopt.function_pass("py-mem2reg", "Keep local variables in SSA values")
def mem2reg(function: Function, context: miniopt.PassContext) -> None:
    slots = [instruction for instruction in function.entry.instructions if is_promotable(instruction)]
    if not slots:
        return
    phis: Phis = {}
    for slot in slots:
        place_phis(slot, phis)
    rename(function, slots, phis)
    context.module.erase([*unneeded_phis(phis), *slots])
    context.count("allocas promoted", len(slots))
