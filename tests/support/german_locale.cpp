#include "tests/support/german_locale.h"

#include <QProcess>

#include <clocale>

namespace cuestack::test {

GermanLocale::GermanLocale() : cLocaleBefore_(std::setlocale(LC_NUMERIC, nullptr)) {
    // Few machines have it installed, so it is compiled for the test.
    QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder_.filePath("de_DE")});
    qputenv("LOCPATH", folder_.path().toLocal8Bit());
    std::setlocale(LC_NUMERIC, "de_DE");
    qunsetenv("LOCPATH");
    QLocale::setDefault(QLocale(QLocale::German));
}

GermanLocale::~GermanLocale() {
    std::setlocale(LC_NUMERIC, cLocaleBefore_.c_str());
    QLocale::setDefault(qtLocaleBefore_);
}

bool GermanLocale::isActive() {
    return *std::localeconv()->decimal_point == ',';
}

} // namespace cuestack::test
