name: Submit a result
description: Add a syscost run to the gallery
title: Result
body:
  - type: markdown
    attributes:
      value: |
        A workflow checks the result, answers here, and opens a pull request for it. Until that is merged, closing this issue takes the result back.

        This issue is public. The site's "Measure yours" page shows exactly what a result discloses, and fills in this form for you.
  - type: textarea
    id: result
    attributes:
      label: syscost result
      description: If this is empty, paste what the site copied for you, or the text of the file that syscost wrote. Attachments are not read.
    validations:
      required: true
  - type: checkboxes
    id: licence
    attributes:
      label: Licence
      options:
        - label: I made this measurement, and dedicate it to the public domain under CC0 1.0.
          required: true
