#pragma once

#include <QLocale>
#include <QTemporaryDir>

#include <string>

namespace cuestack::test {

/// While it lives, the C library and Qt write three and a half as "3,5", as they do on a German desktop.
class GermanLocale {
public:
    GermanLocale();
    ~GermanLocale();
    GermanLocale(const GermanLocale&) = delete;
    GermanLocale& operator=(const GermanLocale&) = delete;

    /// False when the locale could not be compiled, which takes Debian's `locales` package.
    static bool isActive();

private:
    QTemporaryDir folder_;
    std::string cLocaleBefore_;
    QLocale qtLocaleBefore_;
};

} // namespace cuestack::test
