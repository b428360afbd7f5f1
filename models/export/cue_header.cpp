#include "models/export/cue_header.h"

#include "models/base/qt_text.h"

#include <map>

namespace cuestack {
namespace {

bool isLetterOrDigit(char32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

/// Starts with a small letter, which the rest of an identifier never holds.
std::string wordFor(char32_t c) {
    switch (c) {
    case ' ': return "space";
    case '-': return "dash";
    case '.': return "dot";
    case '/': return "slash";
    case '_': return "line";
    default: return 'u' + QString::number(c, 16).toStdString();
    }
}

/// Plain ASCII, so that no compiler's idea of the source encoding matters.
std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ' || byte > '~') {
            literal += '\\' + QString::number(byte, 8).rightJustified(3, '0').toStdString();
            continue;
        }
        // Two question marks would start a trigraph.
        if (c == '"' || c == '\\' || c == '?') literal += '\\';
        literal += c;
    }
    return literal + '"';
}

std::string spellOut(std::string_view name, bool keepsCase) {
    // The spaces give every character two neighbours, and stop Qt from taking the first for a byte order mark.
    const std::u32string text = toQt(' ' + std::string(name) + ' ').toStdU32String();
    std::string identifier;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const char32_t c = text[at];
        if (c == '_' && isLetterOrDigit(text[at - 1]) && isLetterOrDigit(text[at + 1])) continue;
        if (at > 1 && !(isLetterOrDigit(c) && isLetterOrDigit(text[at - 1]))) identifier += '_';
        if (isLetterOrDigit(c))
            identifier += static_cast<char>(keepsCase ? c : QChar::toUpper(c));
        else
            identifier += wordFor(c);
    }
    return identifier;
}

using MacroTexts = std::map<std::string, std::string_view>;

void appendDefines(std::string& header, const std::string& prefix, const MacroTexts& texts) {
    for (const auto& [identifier, text] : texts)
        header.append("#define ").append(prefix).append(identifier).append(" ").append(stringLiteral(text)) += '\n';
    if (!texts.empty()) header += '\n';
}

/// No name is spelt with a small `is`, so no two of these are alike.
void appendLabelMacros(std::string& header, const Catalog& catalog) {
    MacroTexts labels;
    catalog.parameters.forEach([&](ParameterId, const Parameter& parameter) {
        std::vector<std::string> names{parameter.name};
        names.insert(names.end(), parameter.aliases.begin(), parameter.aliases.end());
        const auto add = [&](const std::string& label) {
            for (const std::string& name : names)
                labels.emplace(identifierFor(name) + "_is_" + identifierFor(label), label);
        };
        std::ranges::for_each(parameter.labels, add);
        for (const LabelAlias& alias : parameter.labelAliases)
            if (parameter.findLabel(alias.name)) add(alias.name);
    });
    appendDefines(header, "CUESTACK_LABEL_", labels);
}

template <class Record>
void appendMacros(std::string& header, const Catalog& catalog) {
    const RecordTable<Record>& records = tableOf<Record>(catalog);
    // A game names a trigger by its event.
    const std::string prefix =
        "CUESTACK_" + identifierFor(std::is_same_v<Record, Trigger> ? "event" : kindOf<Record>.noun) + '_';
    MacroTexts names;
    const auto add = [&](const std::string& name) {
        const auto [first, isNew] = names.emplace(identifierFor(name), name);
        // Only events mind letter case.
        if (!std::is_same_v<Record, Trigger> || first->second == name) return;
        for (const std::string_view spelling : {first->second, std::string_view(name)})
            names.emplace(first->first + "_as_" + spellOut(spelling, /*keepsCase=*/true), spelling);
    };
    records.forEach([&](auto, const Record& record) {
        if constexpr (std::is_same_v<Record, Trigger>) {
            if (record.event) add(*record.event);
        } else if constexpr (Named<Record>) {
            add(record.name);
        }
    });
    if constexpr (Named<Record>)
        records.forEach([&](auto, const Record& record) { std::ranges::for_each(record.aliases, add); });
    appendDefines(header, prefix, names);
}

} // namespace

std::string identifierFor(std::string_view name) {
    return spellOut(name, /*keepsCase=*/false);
}

std::string writeCueHeader(const Catalog& catalog) {
    std::string header = "/* The names in catalog.json, as UTF-8. Cuestack replaces this file at each export. */\n"
                         "#ifndef CUESTACK_CUES_H\n#define CUESTACK_CUES_H\n\n";
    // What a game asks for most comes first.
    appendMacros<Cue>(header, catalog);
    appendMacros<Stack>(header, catalog);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        // No command names a folder or a falloff.
        if (!std::is_base_of_v<Cue, Record> && !std::is_same_v<Record, Stack> && !std::is_same_v<Record, Falloff>)
            appendMacros<Record>(header, catalog);
    });
    appendLabelMacros(header, catalog);
    return header + "#endif\n";
}

} // namespace cuestack
