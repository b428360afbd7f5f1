#pragma once

#include "models/export/bank_report.h"

class QWidget;

namespace cuestack {

/// Returns when it is closed.
void showBankReport(QWidget* parent, const QString& summary, const std::vector<BankReport>& banks);

} // namespace cuestack
