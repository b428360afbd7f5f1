#pragma once

#include <QWidget>

#include <set>

namespace cuestack::test {

/// A text as the eye gets it, once Qt has acted on any markup and mnemonic in it.
struct ShownText {
    QString kind; ///< "label", "tooltip", "button", "menu", "item" or "title".
    QString text;

    bool operator<(const ShownText& other) const { return std::tie(kind, text) < std::tie(other.kind, other.text); }
};

/// Adds what a widget and its visible descendants show, hovering over each for its tooltips.
void collectShownTexts(QWidget& root, std::set<ShownText>& texts);

} // namespace cuestack::test
