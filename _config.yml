title: Whose Language Counts?
author: the langequity contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [.*, _build, _runs, benchmarks, course, data, lib, tests]

# `langequity build` runs the chapters through papermill and turns this off.
execute:
  execute_notebooks: force
  timeout: -1
  stderr_output: remove

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [references.bib]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false  # it would turn numfig back on

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, langequity.book.site, langequity.book.search]
  config:
    autodoc_mock_imports: [scipy, seaborn, sklearn]  # slow to load, and no docstring needs them
    autodoc_typehints: none
    bibtex_reference_style: round_author_year
    default_role: literal
    html_copy_source: false
    html_show_copyright: false
    html_use_index: false
    html_show_search_summary: false  # summaries are fetched, which file:// forbids
    myst_heading_anchors: 3  # so that a link to page.md#heading works here as on GitHub
    nb_execution_raise_on_error: true
    # Charts carry a second form, for JupyterLab, which the pages have no use for.
    suppress_warnings: [myst.domains, mystnb.unknown_mime_type]
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    numfig: false  # our own numbers would clash with the papers' "Figure 2"
    templates_path: []  # or the themes add to a default that one render leaves to the next
    html_theme_options:
      # The theme's default shows a second search box and a dead menu button on phones.
      navbar_persistent: []
      max_navbar_depth: 1
      use_download_button: false
      use_fullscreen_button: false
      home_page_in_toc: true
