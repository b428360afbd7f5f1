#pragma once

#include <QBoxLayout>

namespace cuestack {

/// A layout for this widget with no margins, and no space between its items.
template <class Layout>
Layout* makeFlush(QWidget* widget) {
    auto* layout = new Layout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

} // namespace cuestack
