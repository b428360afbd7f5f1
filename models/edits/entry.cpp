#include "models/edits/entry.h"

#include "engine/catalog/records.h"
#include "engine/catalog/text.h"
#include "models/document/document.h"
#include "models/qt_text.h"

#include <QRegularExpression>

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
        Document::tr("%1 cannot be %2. Type %3.").arg(field.label, toQt(inQuotes(typed.toStdString())), example));
}

Value parseFlag(const FieldInfo& field, const QString& text) {
    if (QStringList{"true", "yes", "on", "1", "x"}.contains(text, Qt::CaseInsensitive)) return true;
    if (QStringList{"false", "no", "off", "0", ""}.contains(text, Qt::CaseInsensitive)) return false;
    refuseText(field, text, Document::tr("yes or no"));
}

/// What one of the unit that was typed is worth in the field's own; nothing for a unit that does not fit.
std::optional<double> scaleOf(const FieldInfo& field, const QString& unit, double number) {
    if (field.unit == Unit::Pan) {
        if (unit.isEmpty()) return std::abs(number) <= 1 ? 1 : 0.01;
        if (unit == "l" || unit == "r" || unit == "%") return unit == "l" ? -0.01 : 0.01;
        return std::nullopt;
    }
    if (field.unit == Unit::Milliseconds && unit == "s") return 1000;
    const bool fits = unit.isEmpty() || (field.unit == Unit::Decibels && unit == "db") ||
                      (field.unit == Unit::Semitones && unit == "st") ||
                      (field.unit == Unit::Milliseconds && unit == "ms") ||
                      (field.unit == Unit::Frames && unit == "frames");
    return fits ? std::optional(1.0) : std::nullopt;
}

Entry parseNumber(const FieldInfo& field, const QString& typed) {
    static const QRegularExpression form(
        R"(^(?<offset>[+-]=)?(?<side>[lr])?(?<number>[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]+)?)(?<unit>[a-z%]*)$)");
    static const QRegularExpression grouped(R"(^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$)");
    static const QRegularExpression spaces(R"(\s)", QRegularExpression::UseUnicodePropertiesOption);
    const QString text = typed.toLower().remove(spaces).replace(u'\u2212', '-').replace(u'\u2013', '-');

    if (field.unit == Unit::Pan && (text == "c" || text == "l" || text == "r"))
        return {text == "c" ? 0.0 : (text == "l" ? -1.0 : 1.0)};
    if (field.unit == Unit::Decibels && (text.startsWith("-inf") || text.startsWith(u"-\u221e"))) return {silenceDb};

    const QString example = field.unit == Unit::Pan ? Document::tr("L100 to R100, or C") : Document::tr("a number");
    const QRegularExpressionMatch parts = form.match(text);
    if (!parts.hasMatch()) refuseText(field, typed, example);
    QString digits = parts.captured("number");
    const QString unit = parts.captured("side") + parts.captured("unit");
    if (field.max >= 1000 && unit != "s" && grouped.match(digits).hasMatch())
        refuseText(field, typed, Document::tr("it without a separator, which could mark thousands or decimals"));
    bool isNumber = false;
    const double number = digits.replace(',', '.').toDouble(&isNumber);
    const std::optional<double> scale = scaleOf(field, unit, number);
    if (!isNumber || !scale) refuseText(field, typed, example);
    const double sign = parts.captured("offset") == "-=" ? -1 : 1;
    return {*scale == 1 ? sign * number : tidied(sign * number * *scale), !parts.captured("offset").isEmpty()};
}

} // namespace

QString displayText(const FieldInfo& field, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return field.unsetLabel;
    const double* number = std::get_if<double>(&value);
    if (!number) return exactText(field, value);
    switch (field.unit) {
    case Unit::Decibels: return QString::number(std::round(*number * 10) / 10 + 0.0, 'f', 1) + " dB";
    case Unit::Pan: return panText(*number, QString::number(std::abs(*number) * 100, 'f', 0));
    case Unit::Semitones: return QString::number(std::round(*number * 100) / 100 + 0.0, 'f', 2) + " st";
    case Unit::Milliseconds: return toQt(numberText(std::round(*number * 10) / 10)) + " ms";
    default: return exactText(field, value);
    }
}

QString exactText(const FieldInfo& field, const Value& value) {
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
    if (const std::string* text = std::get_if<std::string>(&value)) return toQt(*text);
    const double* number = std::get_if<double>(&value);
    if (!number) return {};
    if (field.unit == Unit::Pan) return panText(*number, toQt(numberText(tidied(std::abs(*number) * 100))));
    QString text = toQt(numberText(*number));
    // Exactly three decimals would be refused as a possible thousands separator.
    return field.max >= 1000 && text.section('.', 1).size() == 3 ? text + '0' : text;
}

Entry parseEntry(const FieldInfo& field, const QString& typed) {
    const QString text = typed.trimmed();
    const bool isNumeric = field.type == FieldType::Number || field.type == FieldType::Integer;
    if (field.unsetLabel && (text.isEmpty() || (isNumeric && (text == field.unsetLabel || text.toLower() == "none"))))
        return {};
    if (field.type == FieldType::Flag) return {parseFlag(field, text)};
    if (text.isEmpty()) return {field.defaultValue};
    return isNumeric ? parseNumber(field, text) : Entry{text.toStdString()};
}

Value applied(const FieldInfo& field, const Entry& entry, const Value& old) {
    Value value = entry.value;
    if (entry.isOffset) {
        if (!std::holds_alternative<double>(old)) return old;
        value = std::clamp(tidied(std::get<double>(old) + std::get<double>(entry.value)), field.min, field.max);
    }
    if (const auto refusal = field.refusal(value))
        throw EditRefused(QString("%1 %2.").arg(field.label, toQt(*refusal)));
    return value;
}

} // namespace cuestack
