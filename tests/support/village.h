#pragma once

#include "tests/support/scratch.h"

#include <map>

namespace cuestack::test {

/// A small project on disk, in the form that saving gives. The bank `work` holds the cues `axe`, with two clips, and
/// `saw`; the bank `music` holds `theme`, which loops; the stack `jobs` plays `axe`.
class Village : public Scratch {
public:
    static constexpr const char* projectName = "village.cuestack.json";

    Village();

    std::filesystem::path project() const { return path(projectName); }
    /// Changes a file as another program would.
    void replaceText(const std::string& name, const std::string& old, const std::string& with) const;
};

/// Every file under the folder, hidden ones too, by its path from there.
std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder);

} // namespace cuestack::test
