- insert:
    - id: steersman
      name: dsh-steersman
