#pragma once

#include "models/problems/memory_cost.h"

#include <QStringList>

namespace cuestack {

/// What one bank of an export costs a game. A file that two banks use counts in both.
struct BankReport {
    std::string name;
    BankEncoding encoding = BankEncoding::Copy;
    int cues = 0;
    int sounds = 0;
    qint64 diskBytes = 0;
    MemoryCost memory;
};

/// For people: a row of headings, then one for each bank. The first `bankTableTextColumns` hold words, the rest
/// numbers.
QList<QStringList> bankTable(const std::vector<BankReport>& banks);
inline constexpr int bankTableTextColumns = 2;

} // namespace cuestack
