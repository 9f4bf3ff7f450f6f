#pragma once

#include "assay/kernels/catalogue/choices.hpp"

namespace assay {

// A family of two variants, `on` and `off`, for a technique that is simply used or not. `Technique`
// supplies `name`, `summary`, `citation` and `without`, the summary of `off`. It is on by
// default, unless `Technique` has a member `is_off_by_default`.
template <class Technique>
struct Switch {
  static constexpr bool starts_off = requires { Technique::is_off_by_default; };
  static constexpr FamilyDescriptor family{Technique::name, Technique::summary,
                                           starts_off ? "off" : "on", "off"};

  static void add_to(Catalogue& catalogue) {
    static constexpr Variant<Switch> on{{"on", Technique::summary, Technique::citation}, {true}};
    static constexpr Variant<Switch> off{{"off", Technique::without, Technique::citation}, {false}};
    catalogue.add_family(family);
    catalogue.add(on);
    catalogue.add(off);
  }

  bool is_on;
};

template <class Technique>
bool is_on(const Choices& choices) {
  return choices.of<Switch<Technique>>().kernel().is_on;
}

}  // namespace assay
