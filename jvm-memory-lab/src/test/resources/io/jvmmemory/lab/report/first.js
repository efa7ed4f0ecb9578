Report.view("first", (panel, data) => panel.append(Report.el("p", {}, data)));
