#pragma once

#include <QSyntaxHighlighter>

namespace cuestack {

/// Colours JSON as people type it, comments included.
class JsonHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace cuestack
