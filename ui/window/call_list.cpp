#include "ui/window/call_list.h"

#include <QtWidgets>

#include "gpu/analysis/wording.h"
#include "ui/figure/language.h"
#include "ui/widgets/dialogs.h"

namespace wb {

class CallList::Model : public QAbstractTableModel {
 public:
  /// Qt's table keeps memory for every row, and nobody scrolls further than this.
  static constexpr size_t kMostRows = 200'000;
  using Row = std::pair<const Timeline::Entry*, std::uint32_t>;
  using QAbstractTableModel::QAbstractTableModel;

  /// Returns how many spans match.
  size_t list(const Scene& scene, const QString& query) {
    beginResetModel();
    exhibit = scene.exhibit;
    picture = scene.picture;
    rows.clear();
    size_t matches = 0;
    const Timeline* timeline = exhibit->presentation.pictures[picture].timeline();
    for (size_t e = 0; timeline != nullptr && e < timeline->entries.size(); ++e) {
      const Trace& trace = timeline->entries[e].variant->trace;
      std::vector<bool> wanted(trace.names.size());
      for (size_t i = 0; i < wanted.size(); ++i) {
        wanted[i] = query.isEmpty() || qstr(trace.names[i]).contains(query, Qt::CaseInsensitive) ||
                    qstr(translated(trace.names[i])).contains(query);
      }
      for (std::uint32_t i = 0; i < trace.spans.size(); ++i) {
        if (wanted[trace.spans[i].name] && matches++ < kMostRows) rows.emplace_back(&timeline->entries[e], i);
      }
    }
    endResetModel();
    return matches;
  }

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(rows.size()); }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 5; }
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
    return std::array{qsay("Name"), qsay("Start"), qsay("Time"), qsay("Where"), qsay("Variant")}.at(section);
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    if (role != Qt::DisplayRole) return {};
    const auto [entry, number] = rows[index.row()];
    const Trace& trace = entry->variant->trace;
    const Span& span = trace.spans[number];
    switch (index.column()) {
      case 0: return qstr(shortened(labelOf(trace, span), 200));
      case 1: return qstr(asTime(span.start));
      case 2: return qstr(asTime(span.duration()));
      case 3: return qstr(span.onGpu() ? labelOfStream(trace, span.stream) : labelOfThread(trace, span.thread));
      default: return qstr(entry->title);
    }
  }

  std::shared_ptr<Exhibit> exhibit;  ///< Keeps the rows' traces alive.
  size_t picture = 0;
  std::vector<Row> rows;
};

CallList::CallList(FigureView& figure, QWidget* parent)
    : QWidget(parent),
      figure_(figure),
      model_(new Model(this)),
      query_(new QLineEdit),
      count_(plainLabel()),
      table_(new QTableView) {
  query_->setObjectName("callSearch");
  query_->setPlaceholderText(qsay("Search calls and kernels"));
  query_->setAccessibleName(query_->placeholderText());
  table_->setModel(model_);
  table_->setAccessibleName(qsay("Calls"));
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->setTabKeyNavigation(false);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
  table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(4, 4, 4, 0);
  grid->addWidget(query_, 0, 0);
  grid->addWidget(count_, 0, 1);
  grid->addWidget(table_, 1, 0, 1, 2);
  connect(query_, &QLineEdit::textChanged, this, &CallList::search);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
    if (index.isValid() && !following_)
      figure_.select(model_->rows[index.row()].first->variant, model_->rows[index.row()].second);
  });
}

void CallList::search() {
  const size_t matches = model_->list(figure_.scene(), query_->text());
  count_->setText(matches > Model::kMostRows ? qsay("The first {} of {}", asCount(Model::kMostRows), asCount(matches))
                                             : qstr(asCount(matches)));
}

void CallList::follow() {
  const Scene scene = figure_.scene();
  if (scene.exhibit != model_->exhibit || scene.picture != model_->picture) search();
  const Selection selection = figure_.selection();
  const Model::Row wanted{selection.entry, selection.span};
  const auto found = std::ranges::lower_bound(model_->rows, wanted);
  const QScopedValueRollback guard(following_, true);
  if (found != model_->rows.end() && *found == wanted)
    table_->selectRow(static_cast<int>(found - model_->rows.begin()));
}

}  // namespace wb
