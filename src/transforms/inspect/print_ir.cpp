// print<ir>: shows the module as it is at this point of the pipeline. It changes nothing.
#include "printer/printer.h"
#include "transforms/inspect/listing.h"

namespace miniopt {
namespace {

ListingData dataOfInstruction(const Instruction* instruction, const Listing& listing) {
  ListingData row;
  row["name"] = listing.nameOrNull(instruction->type()->isVoid() ? nullptr : instruction);
  row["opcode"] = info(instruction->opcode()).name;
  if (isCompare(instruction->opcode())) row["predicate"] = predicateName(instruction->predicate());
  row["type"] = toText(instruction->spelledType());
  row["operands"] = listing.names(instruction->operands());
  if (isPhi(instruction)) {
    for (unsigned index = 0; index < instruction->operandCount(); ++index)
      row["incoming"].push_back(listing.name(instruction->incomingBlock(index)));
  }
  return row;
}

void showAsData(const Function& function, const PassContext& context) {
  Listing listing("IR", "ir", function);
  listing.data["arguments"] = listing.names(function.arguments());
  for (const Block* block : function.blocks()) {
    ListingData row{{"block", listing.name(block)}};
    row["successors"] = listing.names(block->successors());
    for (const Instruction* instruction : block->instructions())
      row["instructions"].push_back(dataOfInstruction(instruction, listing));
    listing.data["blocks"].push_back(std::move(row));
  }
  listing.data["text"] = dumpFunction(function);
  listing.show(context);
}

} // namespace

void printIr(Module& module, ModuleContext& context) {
  if (!context.hasParameter("json")) return context.show(Remark::Kind::Listing, nullptr, dumpModule(module));
  showListing(context, nullptr, "", {{"analysis", "ir"}, {"function", nullptr}, {"text", dumpData(module)}});
  for (const Function* function : module.definitions()) showAsData(*function, context);
}

} // namespace miniopt
