// What `m_Type` becomes on the right side of a rule.
#pragma once

#include "dagmatch/pattern/types.hpp"
#include "dagmatch/replace/builders.hpp"

#include "mlir/AsmParser/AsmParser.h"

namespace dagmatch::detail {

/// Parsing is slow, so the type is kept among the forms, by its text's address.
DAGMATCH_NOINLINE inline mlir::Type typeNamed(Draft &draft, const char *text) {
  Form form;
  form.add(text);
  KnownForms &known = *draft.attempt.rule.knownForms;
  if (const mlir::Type type = known.resultOf(form))
    return type;
  const mlir::Type type = mlir::parseType(text, draft.context());
  if (type)
    known.insert({form, type});
  else
    draft.decline("the text of an m_Type is no type");
  return type;
}

template <Name Text>
struct BuildTypeHead {
  using Read = mlir::Type;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = Sort::Attribute,
                                          .label = "m_Type",
                                          .text = Text.text,
                                          .flags = MayDecline});
  static Read evaluate(Draft &draft) { return typeNamed(draft, Text.text); }
};

template <Name Text>
struct BuildingHead<ExactTypeHead<Text>> {
  using Type = BuildTypeHead<Text>;
};

} // namespace dagmatch::detail
