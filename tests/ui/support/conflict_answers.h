#pragma once

#include "tests/ui/support/hands.h"

#include <QDialog>

namespace cuestack::test {

/// For `NextDialog`: clicks one of the conflict dialog's buttons for a whole column, and accepts.
inline std::function<void(QDialog&)> keeping(const char* all) {
    return [all](QDialog& dialog) {
        clickButton(&dialog, all);
        clickButton(&dialog, "Keep these");
    };
}

} // namespace cuestack::test
