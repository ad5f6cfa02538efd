# An earlier job leaves candidate.json and baseline.json. Set EVALDESK_REPOSITORY to your copy's git URL.
eval-gate:
  image: python:3.11
  before_script:
    - pip install "git+$EVALDESK_REPOSITORY"
  script:
    - evaldesk gate candidate.json --baseline baseline.json --margin-points 2 --report junit.xml --report report.html
  artifacts:
    when: always
    expose_as: Eval report
    paths: [report.html]
    reports:
      junit: junit.xml
