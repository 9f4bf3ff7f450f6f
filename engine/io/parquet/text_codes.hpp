#pragma once

#include <unordered_map>

#include "assay/engine/column/statistics.hpp"
#include "assay/kernels/predicate/family.hpp"

namespace assay {

// Finds texts in a dictionary, which must outlive it. Lanes may share it.
class TextCodes {
 public:
  explicit TextCodes(const Dictionary& dictionary) {
    for (const TextView& text : dictionary.texts) codes_.emplace(text.text(), codes_.size());
  }

  // Writes the selected rows' codes, and zero for a NULL. Returns false if a text has none.
  bool find(const Vector& texts, predicate::Selection rows, std::uint32_t* codes) const {
    for (std::size_t i = 0; i < rows.count; ++i) {
      const std::uint32_t row = rows[i];
      codes[row] = 0;
      if (texts.is_null(row)) continue;
      const auto found = codes_.find(texts.values<TextView>()[row].text());
      if (found == codes_.end()) return false;
      codes[row] = found->second;
    }
    return true;
  }

 private:
  std::unordered_map<std::string_view, std::uint32_t> codes_;
};

}  // namespace assay
