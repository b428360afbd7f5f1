#include "models/edits/entry.h"

#include "engine/base/text.h"
#include "engine/catalog/records.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>
#include <cmath>

namespace cuestack {
namespace {

/// Sums of decimals pick up binary dust, which would be saved as 0.30000000000000004.
double tidied(double number) {
    return std::abs(number) < 1e6 ? std::round(number * 1e9) / 1e9 : number;
}

QString panText(double pan, const QString& percent) {
    return percent == "0" ? QStringLiteral("C") : (pan < 0 ? 'L' : 'R') + percent;
}

[[noreturn]] void refuseText(const FieldInfo& field, const QString& typed, const QString& example) {
    throw EditRefused(
        QObject::tr("%1 cannot be %2. Type %3.").arg(field.label, toQt(inQuotes(typed.toStdString())), example));
}

Value parseFlag(const FieldInfo& field, const QString& text) {
    if (QStringList{"true", "yes", "y", "on", "1", "x"}.contains(text, Qt::CaseInsensitive)) return true;
    if (QStringList{"false", "no", "n", "off", "0", ""}.contains(text, Qt::CaseInsensitive)) return false;
    refuseText(field, text, QObject::tr("yes or no"));
}

/// By its key or its label.
Value parseChoice(const FieldInfo& field, const QString& text) {
    QStringList labels;
    for (const Choice& choice : field.choices) {
        if (QStringList{choice.key, choice.label}.contains(text.simplified(), Qt::CaseInsensitive))
            return std::string(choice.key);
        labels += choice.label;
    }
    refuseText(field, text, QObject::tr("one of %1").arg(labels.join(", ")));
}

struct UnitSpelling {
    Unit unit;
    QStringList words;
    int powerOfTen; ///< What one of these is worth in the field's own unit.
};

std::optional<int> powerOfUnit(Unit unit, const QString& word) {
    static const std::array spellings{
        UnitSpelling{Unit::Decibels, {"db"}, 0},
        UnitSpelling{Unit::Pan, {"%", "l", "r", "l%", "r%", "%l", "%r"}, -2},
        UnitSpelling{Unit::Semitones, {"st", "semitone", "semitones"}, 0},
        UnitSpelling{Unit::Semitones, {"ct", "cent", "cents"}, -2},
        UnitSpelling{Unit::Milliseconds, {"ms"}, 0},
        UnitSpelling{Unit::Milliseconds, {"s", "sec"}, 3},
        UnitSpelling{Unit::Hertz, {"hz"}, 0},
        UnitSpelling{Unit::Hertz, {"k", "khz"}, 3},
        UnitSpelling{Unit::Frames, {"frame", "frames", "samples"}, 0},
        UnitSpelling{Unit::Percent, {"%", "percent"}, 0},
    };
    for (const UnitSpelling& spelling : spellings)
        if (spelling.unit == unit && spelling.words.contains(word)) return spelling.powerOfTen;
    return word.isEmpty() ? std::optional(0) : std::nullopt;
}

/// Lower case, with an input method's wide characters and a word processor's dashes made plain.
QString plainForm(const QString& typed) {
    // A space between digits goes only where it groups thousands: "3 5" is a slip, not 35.
    static const QRegularExpression harmlessSpace(R"((?<![0-9.,]) | (?![0-9.,])|(?<=[0-9]) (?=[0-9]{3}(?![0-9])))");
    QString text = typed.normalized(QString::NormalizationForm_KC).toLower().simplified();
    return text.remove(harmlessSpace).replace(u'\u2212', '-').replace(u'\u2013', '-');
}

std::optional<double> numberNamed(Unit unit, const QString& text) {
    if (unit == Unit::Pan && QStringList{"c", "centre", "center"}.contains(text)) return 0;
    if (unit == Unit::Pan && (text == "l" || text == "left")) return -1;
    if (unit == Unit::Pan && (text == "r" || text == "right")) return 1;
    static const QRegularExpression silence(R"(^-(inf|infinity|\x{221e})(db)?$)");
    if (unit == Unit::Decibels && silence.match(text).hasMatch()) return silenceDb;
    return std::nullopt;
}

Entry parseNumber(const FieldInfo& field, const QString& typed) {
    static const QRegularExpression form(R"(^(?<offset>[+-]=)?(?<side>[lr])?(?<sign>[+-])?)"
                                         R"((?<digits>[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+))"
                                         R"((?:e(?<exponent>[+-]?[0-9]{1,3}))?(?<unit>[a-z%]*)$)");
    static const QRegularExpression grouped(R"(^[1-9][0-9]{0,2}[.,][0-9]{3}$)");
    const QString text = plainForm(typed);
    if (const std::optional<double> number = numberNamed(field.unit, text)) return {*number};

    const bool isPan = field.unit == Unit::Pan;
    const QString example = isPan ? QObject::tr("L100 to R100, or C") : QObject::tr("a number");
    const QRegularExpressionMatch parts = form.match(text);
    const QString unit = parts.captured("side") + parts.captured("unit");
    const std::optional<int> power = powerOfUnit(field.unit, unit);
    const bool namesSide = isPan && (unit.contains('l') || unit.contains('r'));
    if (!parts.hasMatch() || !power || (namesSide && parts.hasCaptured("sign"))) refuseText(field, typed, example);
    const bool couldBeThousands = *power < 0 ? !isPan : *power == 0 && field.max >= 1000;
    if (couldBeThousands && grouped.match(parts.captured("digits")).hasMatch())
        refuseText(field, typed, QObject::tr("it without a separator, which could mark thousands or decimals"));

    // Units move the decimal point, where multiplying would round.
    const QString digits = parts.captured("digits").replace(',', '.');
    const auto shifted = [&](int places) {
        bool isNumber = false;
        const double number =
            (digits + 'e' + QString::number(parts.captured("exponent").toInt() + places)).toDouble(&isNumber);
        if (!isNumber) refuseText(field, typed, example);
        return number;
    };
    const bool isOffset = parts.hasCaptured("offset");
    double size = shifted(*power);
    // A bare pan up to 1 is on the scale of the files; but "+=1" is a nudge, not half the field.
    if (isPan && unit.isEmpty() && (size > 1 || (isOffset && digits == "1"))) size = shifted(-2);
    const bool pointsDown = parts.captured("sign") == "-" || (isPan && unit.contains('l'));
    return {pointsDown != (parts.captured("offset") == "-=") ? 0.0 - size : size, isOffset};
}

bool meansUnset(const FieldInfo& field, const QString& text) {
    if (!field.unsetLabel) return false;
    const bool holdsText = field.type != FieldType::Flag && field.type != FieldType::Number &&
                           field.type != FieldType::Integer && field.type != FieldType::Choice;
    return text.isEmpty() ||
           (!holdsText && QStringList{field.unsetLabel, "none", "null"}.contains(text, Qt::CaseInsensitive));
}

/// A hundred times the number, in the digits that it is saved with.
QString percentText(double number) {
    static const QRegularExpression padding(R"(^0+(?=[0-9])|\.$)");
    const QString digits = QString::number(number, 'f', QLocale::FloatingPointShortest);
    const QString decimals = digits.section('.', 1).leftJustified(2, '0');
    QString percent = digits.section('.', 0, 0) + decimals.left(2) + '.' + decimals.mid(2);
    return percent.remove(padding);
}

} // namespace

QString displayText(const FieldInfo& field, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return field.unsetLabel;
    const double* number = std::get_if<double>(&value);
    if (const std::string* key = std::get_if<std::string>(&value))
        if (const Choice* choice = findChoice(field.choices, *key)) return choice->label;
    if (!number) return exactText(field, value);
    switch (field.unit) {
    case Unit::Decibels: return QString::number(std::round(*number * 10) / 10 + 0.0, 'f', 1) + " dB";
    case Unit::Pan: return panText(*number, QString::number(std::abs(*number) * 100, 'f', 0));
    case Unit::Semitones: return QString::number(std::round(*number * 100) / 100 + 0.0, 'f', 2) + " st";
    case Unit::Milliseconds: return toQt(numberText(std::round(*number * 10) / 10)) + " ms";
    case Unit::Hertz: return QString::number(*number, 'f', 0) + " Hz";
    case Unit::Percent: return toQt(numberText(tidied(*number))) + '%';
    default: return toQt(numberText(tidied(*number)));
    }
}

QString exactText(const FieldInfo& field, const Value& value) {
    if (const bool* flag = std::get_if<bool>(&value)) return field.target ? unnamedFalloffText : *flag ? "yes" : "no";
    if (const std::string* text = std::get_if<std::string>(&value)) return toQt(*text);
    const double* number = std::get_if<double>(&value);
    if (!number) return {};
    if (field.unit == Unit::Pan) return panText(*number, percentText(std::abs(*number)));
    QString text = toQt(numberText(*number));
    // Exactly three decimals would be refused as a possible thousands separator.
    return field.max >= 1000 && text.section('.', 1).size() == 3 ? text + '0' : text;
}

Entry parseEntry(const FieldInfo& field, const QString& typed) {
    const QString text = typed.trimmed();
    const bool isNumeric = field.type == FieldType::Number || field.type == FieldType::Integer;
    if (meansUnset(field, text)) return {.resets = text.isEmpty()};
    if (field.type == FieldType::Flag) return {.value = parseFlag(field, text), .resets = text.isEmpty()};
    if (text.isEmpty()) return resetOf(field);
    if (field.type == FieldType::Choice) return {parseChoice(field, text)};
    return isNumeric ? parseNumber(field, text) : Entry{text.toStdString()};
}

Value applied(const FieldInfo& field, const Entry& entry, const Value& old) {
    Value value = entry.value;
    if (entry.isOffset) {
        if (!std::holds_alternative<double>(old)) return old;
        value = std::clamp(tidied(std::get<double>(old) + std::get<double>(entry.value)), field.min, field.max);
    }
    const std::optional<std::string> refusal = field.refusal(value);
    if (!refusal) return value;
    if (field.unit == Unit::Pan && std::holds_alternative<double>(value))
        throw EditRefused(
            QObject::tr("%1 must be from %2 to %3, not %4.")
                .arg(field.label, exactText(field, field.min), exactText(field, field.max), exactText(field, value)));
    throw EditRefused(QString("%1 %2.").arg(field.label, toQt(*refusal)));
}

} // namespace cuestack
