Columns
    Index Status        Lower        Upper       Primal         Dual  Type        Name
        0                   0            1            1               Integer     x_move_0_0_0
        1                   0            1            1               Integer     x_move_0_0_1
        2                   0            1            0               Integer     x_move_1_0_0
        3                   0            1            1               Integer     x_move_1_0_1
        4                   0            1            0               Integer     x_move_2_0_0
        5                   0            1            1               Integer     x_move_2_0_1
        6                   0            1            1               Integer     x_move_3_0_0
        7                   0            1            0               Integer     x_move_0_1_0
        8                   0            1            1               Integer     x_move_0_1_1
        9                   0            1            1               Integer     x_move_0_1_2
       10                   0            1           -0               Integer     x_move_1_1_0
       11                   0            1            0               Integer     x_move_1_1_1
       12                   0            1            1               Integer     x_move_1_1_2
       13                   0            1            0               Integer     x_move_2_1_0
       14                   0            1            0               Integer     x_move_2_1_1
       15                   0            1            1               Integer     x_move_2_1_2
       16                   0            1            0               Integer     x_move_3_1_0
       17                   0            1            1               Integer     x_move_0_2_0
       18                   0            1            0               Integer     x_move_0_2_1
       19                   0            1            0               Integer     x_move_0_2_2
       20                   0            1            1               Integer     x_move_0_2_3
       21                   0            1            0               Integer     x_move_1_2_0
       22                   0            1            0               Integer     x_move_1_2_1
       23                   0            1            1               Integer     x_move_1_2_2
       24                   0            1            0               Integer     x_move_1_2_3
       25                   0            1            0               Integer     x_move_2_2_0
       26                   0            1            1               Integer     x_move_2_2_1
       27                   0            1            0               Integer     x_move_2_2_2
       28                   0            1            0               Integer     x_move_2_2_3
       29                   0            1            1               Integer     x_move_3_2_0
       30                   0            1            1               Integer     x_move_3_2_3
       31                   0            1            1               Integer     x_move_0_3_0
       32                   0            1            0               Integer     x_move_0_3_1
       33                   0            1            0               Integer     x_move_0_3_2
       34                   0            1            1               Integer     x_move_0_3_3
       35                   0            1            0               Integer     x_move_1_3_0
       36                   0            1            1               Integer     x_move_1_3_1
       37                   0            1            0               Integer     x_move_1_3_2
       38                   0            1            0               Integer     x_move_1_3_3
       39                   0            1            0               Integer     x_move_2_3_0
       40                   0            1            0               Integer     x_move_2_3_1
       41                   0            1            1               Integer     x_move_2_3_2
       42                   0            1            0               Integer     x_move_2_3_3
       43                   0            1            1               Integer     x_move_3_3_0
       44                   0            1            1               Integer     x_move_3_3_3
       45                   0            1            1               Integer     x_move_0_4_1
       46                   0            1            1               Integer     x_move_0_4_2
       47                   0            1            0               Integer     x_move_0_4_3
       48                   0            1            1               Integer     x_move_1_4_1
       49                   0            1            0               Integer     x_move_1_4_2
       50                   0            1            0               Integer     x_move_1_4_3
       51                   0            1            1               Integer     x_move_2_4_1
       52                   0            1            0               Integer     x_move_2_4_2
       53                   0            1            0               Integer     x_move_2_4_3
       54                   0            1            0               Integer     x_move_3_4_3
       55                   0            1            1               Integer     x_move_0_5_2
       56                   0            1            1               Integer     x_move_0_5_3
       57                   0            1            1               Integer     x_move_1_5_2
       58                   0            1            0               Integer     x_move_1_5_3
       59                   0            1            1               Integer     x_move_2_5_2
       60                   0            1            0               Integer     x_move_2_5_3
       61                   0            1            1               Integer     x_move_3_5_3
       62                   0            1            1               Integer     y62
       63                   0            1            0               Integer     y63
       64                   0            1            0               Integer     y64
       65                   0            1            1               Integer     y65
       66                   0            1            0               Integer     y66
       67                   0            1            0               Integer     y67
       68                   0            1            1               Integer     y68
       69                   0            1            0               Integer     y69
       70                   0            1            0               Integer     y70
       71                   0            1            0               Integer     y71
       72                   0            1            1               Integer     y72
       73                   0            1            0               Integer     y73
       74                   0            1            0               Integer     y74
       75                   0            1            1               Integer     y75
       76                   0            1            0               Integer     y76
       77                   0            1            0               Integer     y77
       78                   0            1            1               Integer     y78
       79                   0            1            0               Integer     y79
       80                   0            1           -0               Integer     y80
       81                   0            1           -0               Integer     y81
       82                   0            1            0               Integer     y82
       83                   0            1            0               Integer     y83
       84                   0            1            1               Integer     y84
       85                   0            1            0               Integer     y85
       86                   0            1            0               Integer     y86
       87                   0            1            0               Integer     y87
       88                   0            1            0               Integer     y88
       89                   0            1            0               Integer     y89
       90                   0            1            1               Integer     y90
       91                   0            1            0               Integer     y91
       92                   0            1            0               Integer     y92
       93                   0            1            0               Integer     y93
       94                   0            1            0               Integer     y94
       95                   0            1            0               Integer     y95
       96                   0            1            0               Integer     y96
       97                   0            1            0               Integer     y97
       98                   0            1            0               Integer     y98
       99                   0            1            0               Integer     y99
      100                   0            1           -0               Integer     y100
      101                   0            1            0               Integer     y101
      102                   0            1            1               Integer     y102
      103                   0            1            0               Integer     y103
      104                   0            1            0               Integer     y104
      105                   0            1            0               Integer     y105
      106                   0            1            0               Integer     y106
      107                   0            1            1               Integer     y107
      108                   0            1            0               Integer     y108
      109                   0            1            0               Integer     y109
      110                   0            1            0               Integer     y110
      111                   0            1            0               Integer     y111
      112                   0            1            1               Integer     y112
      113                   0            1            0               Integer     y113
      114                   0            1            0               Integer     y114
      115                   0            1            0               Integer     y115
      116                   0            1            0               Integer     y116
      117                   0            1            0               Integer     y117
      118                   0            1            0               Integer     y118
      119                   0            1            0               Integer     y119
      120                   0            1            0               Integer     y120
      121                   0            1            0               Integer     y121
      122                   0            1            0               Integer     y122
      123                   0            1            1               Integer     y123
      124                   0            1            0               Integer     y124
      125                   0            1            0               Integer     y125
      126                   0            1            0               Integer     y126
      127                   0            1            0               Integer     y127
      128                   0            1            0               Integer     y128
      129                   0            1            0               Integer     y129
      130                   0            1            0               Integer     y130
      131                   0            1            0               Integer     y131
      132                   0            1            0               Integer     y132
      133                   0            1            0               Integer     y133
      134                   0            1            0               Integer     y134
      135                   0            1            0               Integer     y135
      136                   0            1            0               Integer     y136
      137                   0            1            0               Integer     y137
      138                   0            1            0               Integer     y138
      139                   0            1            0               Integer     y139
      140                   0            1            0               Integer     y140
      141                   0            1            1               Integer     y141
      142                   0            1            0               Integer     y142
      143                   0            1            0               Integer     y143
      144                   0            1            0               Integer     y144
      145                   0            1            0               Integer     y145
      146                   0            1            0               Integer     y146
      147                   0            1            0               Integer     y147
      148                   0            1            0               Integer     y148
      149                   0            1            0               Integer     y149
      150                   0            1            0               Integer     y150
      151                   0            1            0               Integer     y151
      152                   0            1            0               Integer     y152
      153                   0            1            0               Integer     y153
      154                   0            1            0               Integer     y154
      155                   0            1            0               Integer     y155
      156                   0            1            0               Integer     y156
      157                   0            1            0               Integer     y157
      158                   0            1            1               Integer     y158
      159                   0            1            0               Integer     y159
      160                   0            1            0               Integer     y160
      161                   0            1            0               Integer     y161
      162                   0            1            0               Integer     y162
      163                   0            1            0               Integer     y163
      164                   0            1            0               Integer     y164
      165                   0            1            0               Integer     y165
      166                   0            1            0               Integer     y166
      167                   0            1            0               Integer     y167
      168                   0            1            0               Integer     y168
      169                   0            1            0               Integer     y169
      170                   0            1            0               Integer     y170
      171                   0            1            0               Integer     y171
      172                   0            1            0               Integer     y172
      173                   0            1            0               Integer     y173
      174                   0            1            1               Integer     y174
      175                   0            1            0               Integer     y175
      176                   0            1            0               Integer     y176
      177                   0            1            0               Integer     y177
      178                   0            1            0               Integer     y178
      179                   0            1            0               Integer     y179
      180                   0            1            0               Integer     y180
      181                   0            1            0               Integer     y181
      182                   0            1            1               Integer     y182
      183                   0            1            0               Integer     y183
      184                   0            1            0               Integer     y184
      185                   0            1            0               Integer     y185
      186                   0            1            0               Integer     y186
      187                   0            1            0               Integer     y187
      188                   0            1            0               Integer     y188
      189                   0            1            0               Integer     y189
      190                   0            1            0               Integer     y190
      191                   0            1            0               Integer     y191
      192                   0            1            0               Integer     y192
      193                   0            1            0               Integer     y193
      194                   0            1            0               Integer     y194
      195                   0            1            0               Integer     y195
      196                   0            1            1               Integer     y196
      197                   0            1            0               Integer     y197
      198                   0            1            0               Integer     y198
      199                   0            1            0               Integer     y199
      200                   0            1            0               Integer     y200
      201                   0            1            0               Integer     y201
      202                   0            1            0               Integer     y202
      203                   0            1            0               Integer     y203
      204                   0            1            0               Integer     y204
      205                   0            1            0               Integer     y205
      206                   0            1            0               Integer     y206
      207                   0            1            0               Integer     y207
      208                   0            1            0               Integer     y208
      209                   0            1            0               Integer     y209
      210                   0            1            0               Integer     y210
      211                   0            1            0               Integer     y211
      212                   0            1            0               Integer     y212
      213                   0            1            0               Integer     y213
      214                   0            1            0               Integer     y214
      215                   0            1            0               Integer     y215
      216                   0            1            0               Integer     y216
      217                   0            1            1               Integer     y217
      218                   0            1            0               Integer     y218
      219                   0            1            0               Integer     y219
      220                   0            1            0               Integer     y220
      221                   0            1            0               Integer     y221
      222                   0            1            0               Integer     y222
      223                   0            1            0               Integer     y223
      224                   0            1            0               Integer     y224
      225                   0            1            0               Integer     y225
      226                   0            1            0               Integer     y226
      227                   0            1            0               Integer     y227
      228                   0            1            1               Integer     y228
      229                   0            1            0               Integer     y229
      230                   0            1            0               Integer     y230
      231                   0            1            0               Integer     y231
      232                   0            1            0               Integer     y232
      233                   0            1            0               Integer     y233
      234                   0            1            0               Integer     y234
      235                   0            1            0               Integer     y235
      236                   0            1            0               Integer     y236
      237                   0            1            0               Integer     y237
      238                   0            1            0               Integer     y238
      239                   0            1            0               Integer     y239
      240                   0            1            0               Integer     y240
      241                   0            1            0               Integer     y241
      242                   0            1            0               Integer     y242
      243                   0            1            0               Integer     y243
      244                   0            1            0               Integer     y244
      245                   0            1            0               Integer     y245
      246                   0            1            0               Integer     y246
      247                   0            1            1               Integer     y247
      248                   0            1            0               Integer     y248
      249                   0            1            1               Integer     y249
      250                   0            1            0               Integer     y250
      251                   0            1            0               Integer     y251
      252                   0            1           -0               Integer     y252
      253                   0            1            0               Integer     y253
      254                   0            1            0               Integer     y254
      255                   0            1            1               Integer     y255
      256                   0            1           -0               Integer     y256
      257                   0            1            0               Integer     y257
      258                   0            1            0               Integer     y258
      259                   0            1            0               Integer     y259
      260                   0            1            0               Integer     y260
      261                   0            1            0               Integer     y261
      262                   0            1            0               Integer     y262
      263                   0            1            0               Integer     y263
      264                   0            1            0               Integer     y264
      265                   0            1            0               Integer     y265
      266                   0            1            0               Integer     y266
      267                   0            1            0               Integer     y267
      268                   0            1            1               Integer     y268
      269                   0            1            0               Integer     y269
      270                   0            1            0               Integer     y270
      271                   0            1            0               Integer     y271
      272                   0            1            0               Integer     y272
      273                   0            1            0               Integer     y273
      274                   0            1           -0               Integer     y274
      275                   0            1            0               Integer     y275
      276                   0            1            0               Integer     y276
      277                   0            1            0               Integer     y277
      278                   0            1            1               Integer     y278
      279                   0            1            0               Integer     y279
      280                   0            1            1               Integer     y280
      281                   0            1            0               Integer     y281
      282                   0            1            1               Integer     y282
      283                   0            1            0               Integer     y283
      284                   0            1            1               Integer     y284
      285                   0            1            0               Integer     y285
      286                   0            1            0               Integer     y286
      287                   0            1            0               Integer     y287
      288                   0            1            0               Integer     y288
      289                   0            1            1               Integer     y289
      290                   0            1            0               Integer     y290
      291                   0            1           -0               Integer     y291
      292                   0            1            0               Integer     y292
      293                   0            1            1               Integer     y293
      294                   0            1            0               Integer     y294
      295                   0            1            1               Integer     y295
      296                   0           29           16               Continuous  y296
      297                   0           29            0               Continuous  y297
      298                   0           29           13               Continuous  y298
      299                   0           29            0               Continuous  y299
      300                   0           29            0               Continuous  y300
      301                   0           29            0               Continuous  y301
      302                   0           29            0               Continuous  y302
      303                   0           29           14               Continuous  y303
      304                   0           29            0               Continuous  y304
      305                   0           29            0               Continuous  y305
      306                   0           29            6               Continuous  y306
      307                   0           29            0               Continuous  y307
      308                   0           29            0               Continuous  y308
      309                   0           29            5               Continuous  y309
      310                   0           29            0               Continuous  y310
      311                   0           29            0               Continuous  y311
      312                   0           29            0               Continuous  y312
      313                   0           29            8               Continuous  y313
      314                   0           29            7               Continuous  y314
      315                   0           29            0               Continuous  y315
      316                   0           29            0               Continuous  y316
      317                   0           29            0               Continuous  y317
      318                   0           29            0               Continuous  y318
      319                   0           29            0               Continuous  y319
      320                   0           29            0               Continuous  y320
      321                   0           29            4               Continuous  y321
      322                   0           29            0               Continuous  y322
      323                   0           29            0               Continuous  y323
      324                   0           29            0               Continuous  y324
      325                   0           29            0               Continuous  y325
      326                   0           29           12               Continuous  y326
      327                   0           29            0               Continuous  y327
      328                   0           29            0               Continuous  y328
      329                   0           29            0               Continuous  y329
      330                   0           29           12               Continuous  y330
      331                   0           29            0               Continuous  y331
      332                   0           29            0               Continuous  y332
      333                   0           29            0               Continuous  y333
      334                   0           29            0               Continuous  y334
      335                   0           29            0               Continuous  y335
      336                   0           29            0               Continuous  y336
      337                   0           29           13               Continuous  y337
      338                   0           29            0               Continuous  y338
      339                   0           29            0               Continuous  y339
      340                   0           29           -0               Continuous  y340
      341                   0           29            0               Continuous  y341
      342                   0           29           15               Continuous  y342
      343                   0           29            0               Continuous  y343
      344                   0           29            0               Continuous  y344
      345                   0           29            0               Continuous  y345
      346                   0           29            0               Continuous  y346
      347                   0           29            0               Continuous  y347
      348                   0           29            0               Continuous  y348
      349                   0           29            9               Continuous  y349
      350                   0           29            0               Continuous  y350
      351                   0           29            0               Continuous  y351
      352                   0           29            0               Continuous  y352
      353                   0           29            0               Continuous  y353
      354                   0           29           10               Continuous  y354
      355                   0           29            0               Continuous  y355
      356                   0           29            0               Continuous  y356
      357                   0           29           11               Continuous  y357
      358                   0           29            2               Continuous  y358
      359                   0           29            0               Continuous  y359
      360                   0           29            0               Continuous  y360
      361                   0           29            0               Continuous  y361
      362                   0           29            0               Continuous  y362
      363                   0           29            0               Continuous  y363
      364                   0           29            0               Continuous  y364
      365                   0           29            3               Continuous  y365
      366                   0           29            0               Continuous  y366
      367                   0           29           -0               Continuous  y367
      368                   0           29            0               Continuous  y368
      369                   0           29            0               Continuous  y369
      370                   0           29            0               Continuous  y370
      371                   0           29            0               Continuous  y371
      372                   0           29            0               Continuous  y372
      373                   0           29            0               Continuous  y373
      374                   0           29            0               Continuous  y374
      375                   0           29            0               Continuous  y375
      376                   0           29            0               Continuous  y376
      377                   0           29            0               Continuous  y377
      378                   0           29            6               Continuous  y378
      379                   0           29            0               Continuous  y379
      380                   0           29            0               Continuous  y380
      381                   0           29            0               Continuous  y381
      382                   0           29            4               Continuous  y382
      383                   0           29            0               Continuous  y383
      384                   0           29            0               Continuous  y384
      385                   0           29            5               Continuous  y385
      386                   0           29            0               Continuous  y386
      387                   0           29            8               Continuous  y387
      388                   0           29            7               Continuous  y388
      389                   0           29            0               Continuous  y389
      390                   0           29            0               Continuous  y390
      391                   0           29            0               Continuous  y391
      392                   0           29           11               Continuous  y392
      393                   0           29            0               Continuous  y393
      394                   0           29            0               Continuous  y394
      395                   0           29            0               Continuous  y395
      396                   0           29            0               Continuous  y396
      397                   0           29            0               Continuous  y397
      398                   0           29            0               Continuous  y398
      399                   0           29            3               Continuous  y399
      400                   0           29            0               Continuous  y400
      401                   0           29            0               Continuous  y401
      402                   0           29            0               Continuous  y402
      403                   0           29            0               Continuous  y403
      404                   0           29            0               Continuous  y404
      405                   0           29            0               Continuous  y405
      406                   0           29            0               Continuous  y406
      407                   0           29            2               Continuous  y407
      408                   0           29            1               Continuous  y408
      409                   0           29            0               Continuous  y409
      410                   0           29            1               Continuous  y410
      411                   0           29            0               Continuous  y411
      412                   0           29            0               Continuous  y412
      413                   0           29            0               Continuous  y413
      414                   0           29            0               Continuous  y414
      415                   0           29            9               Continuous  y415
      416                   0           29           -0               Continuous  y416
      417                   0           29            0               Continuous  y417
      418                   0           29           10               Continuous  y418
      419                   0           29            0               Continuous  y419
      420                   0            1            1               Continuous  instance_d5bf38c5
Rows
    Index Status        Lower        Upper       Primal         Dual  Name
        0                   1            1            1               r0
        1                   0            0            0               r1
        2                   0            0            0               r2
        3                   1            1            1               r3
        4                   0            0            0               r4
        5                   0            0            0               r5
        6                   0            0            0               r6
        7                   1            1            1               r7
        8                   0            0            0               r8
        9                   0            0            0               r9
       10                   0            0            0               r10
       11                   0            0            0               r11
       12                   1            1            1               r12
       13                   0            0            0               r13
       14                   0            0            0               r14
       15                   0            0            0               r15
       16                   1            1            1               r16
       17                   0            0            0               r17
       18                   0            0            0               r18
       19                   1            1            1               r19
       20                   0            0            0               r20
       21                   0            0            0               r21
       22                   0            0            0               r22
       23                   1            1            1               r23
       24                   0            0            0               r24
       25                   0            0            0               r25
       26                   0            0            0               r26
       27                   0            0            0               r27
       28                   1            1            1               r28
       29                   0            0            0               r29
       30                   0            0            0               r30
       31                   0            0            0               r31
       32                   0            0            0               r32
       33                   0            0            0               r33
       34                   0            0            0               r34
       35                   1            1            1               r35
       36                   0            0            0               r36
       37                   0            0            0               r37
       38                   0            0            0               r38
       39                   0            0            0               r39
       40                   1            1            1               r40
       41                   0            0            0               r41
       42                   0            0            0               r42
       43                   0            0            0               r43
       44                   1            1            1               r44
       45                   0            0            0               r45
       46                   0            0            0               r46
       47                   0            0            0               r47
       48                   0            0            0               r48
       49                   1            1            1               r49
       50                   0            0            0               r50
       51                   0            0            0               r51
       52                   0            0            0               r52
       53                   0            0            0               r53
       54                   0            0            0               r54
       55                   0            0            0               r55
       56                   1            1            1               r56
       57                   0            0            0               r57
       58                   0            0            0               r58
       59                   0            0            0               r59
       60                   0            0            0               r60
       61                   0            0            0               r61
       62                   0            0            0               r62
       63                   0            0            0               r63
       64                   0            0            0               r64
       65                   1            1            1               r65
       66                   0            0            0               r66
       67                   0            0            0               r67
       68                   0            0            0               r68
       69                   0            0            0               r69
       70                   0            0            0               r70
       71                   0            0            0               r71
       72                   1            1            1               r72
       73                   0            0            0               r73
       74                   0            0            0               r74
       75                   0            0            0               r75
       76                   0            0            0               r76
       77                   1            1            1               r77
       78                   0            0            0               r78
       79                   0            0            0               r79
       80                   0            0            0               r80
       81                   0            0            0               r81
       82                   1            1            1               r82
       83                   0            0            0               r83
       84                   0            0            0               r84
       85                   0            0            0               r85
       86                   0            0            0               r86
       87                   0            0            0               r87
       88                   0            0            0               r88
       89                   1            1            1               r89
       90                   0            0            0               r90
       91                   0            0            0               r91
       92                   0            0            0               r92
       93                   0            0            0               r93
       94                   0            0            0               r94
       95                   0            0            0               r95
       96                   0            0            0               r96
       97                   0            0            0               r97
       98                   1            1            1               r98
       99                   0            0            0               r99
      100                   0            0            0               r100
      101                   0            0            0               r101
      102                   0            0            0               r102
      103                   0            0            0               r103
      104                   0            0            0               r104
      105                   1            1            1               r105
      106                   0            0            0               r106
      107                   0            0            0               r107
      108                   0            0            0               r108
      109                   0            0            0               r109
      110                   1            1            1               r110
      111                   0            0            0               r111
      112                   0            0            0               r112
      113                   0            0            0               r113
      114                   1            1            1               r114
      115                   0            0            0               r115
      116                   0            0            0               r116
      117                   0            0            0               r117
      118                   0            0            0               r118
      119                   1            1            1               r119
      120                   0            0            0               r120
      121                   0            0            0               r121
      122                   0            0            0               r122
      123                   0            0            0               r123
      124                   0            0            0               r124
      125                   0            0            0               r125
      126                   1            1            1               r126
      127                   0            0            0               r127
      128                   0            0            0               r128
      129                   0            0            0               r129
      130                   0            0            0               r130
      131                   1            1            1               r131
      132                   0            0            0               r132
      133                   0            0            0               r133
      134                   0            0            0               r134
      135                   1            1            1               r135
      136                   0            0            0               r136
      137                   0            0            0               r137
      138                   1            1            1               r138
      139                   0            0            0               r139
      140                   0            0            0               r140
      141                   0            0            0               r141
      142                   1            1            1               r142
      143                   0            0            0               r143
      144                   0            0            0               r144
      145                   0            0            0               r145
      146                   0            0            0               r146
      147                   1            1            1               r147
      148                   0            0            0               r148
      149                   0            0            0               r149
      150                   0            0            0               r150
      151                   1            1            1               r151
      152                   0            0            0               r152
      153                   0            0            0               r153
      154                -inf            0          -13               r154
      155                -inf            0          -16               r155
      156                -inf            0            0               r156
      157                -inf            0          -15               r157
      158                -inf            0            0               r158
      159                -inf            0          -23               r159
      160                -inf            0          -24               r160
      161                -inf            0            0               r161
      162                -inf            0          -21               r162
      163                -inf            0          -22               r163
      164                -inf            0            0               r164
      165                -inf            0            0               r165
      166                -inf            0          -25               r166
      167                -inf            0            0               r167
      168                -inf            0            0               r168
      169                -inf            0          -17               r169
      170                -inf            0            0               r170
      171                -inf            0          -17               r171
      172                -inf            0            0               r172
      173                -inf            0            0               r173
      174                -inf            0          -16               r174
      175                -inf            0            0               r175
      176                -inf            0            0               r176
      177                -inf            0          -14               r177
      178                -inf            0            0               r178
      179                -inf            0            0               r179
      180                -inf            0          -20               r180
      181                -inf            0            0               r181
      182                -inf            0            0               r182
      183                -inf            0          -19               r183
      184                -inf            0          -18               r184
      185                -inf            0          -27               r185
      186                -inf            0            0               r186
      187                -inf            0            0               r187
      188                -inf            0          -26               r188
      189                -inf            0            0               r189
      190                -inf            0          -29               r190
      191                -inf            0            0               r191
      192                -inf            0            0               r192
      193                -inf            0            0               r193
      194                -inf            0            0               r194
      195                -inf            0          -23               r195
      196                -inf            0            0               r196
      197                -inf            0          -25               r197
      198                -inf            0          -24               r198
      199                -inf            0          -21               r199
      200                -inf            0          -22               r200
      201                -inf            0            0               r201
      202                -inf            0          -18               r202
      203                -inf            0            0               r203
      204                -inf            0            0               r204
      205                -inf            0          -26               r205
      206                -inf            0            0               r206
      207                -inf            0            0               r207
      208                -inf            0            0               r208
      209                -inf            0          -27               r209
      210                -inf            0          -28               r210
      211                -inf            0          -28               r211
      212                -inf            0            0               r212
      213                -inf            0          -20               r213
      214                -inf            0            0               r214
      215                -inf            0          -19               r215
      216                   1            1            1               r216
      217                   1            1            1               r217
      218                   1            1            1               r218
      219                   1            1            1               r219
      220                   1            1            1               r220
      221                   1            1            1               r221
      222                   1            1            1               r222
      223                   1            1            1               r223
      224                   1            1            1               r224
      225                   1            1            1               r225
      226                   1            1            1               r226
      227                   1            1            1               r227
      228                   1            1            1               r228
      229                   1            1            1               r229
      230                   1            1            1               r230
      231                   1            1            1               r231
      232                   1            1            1               r232
      233                   1            1            1               r233
      234                   1            1            1               r234
      235                   1            1            1               r235
      236                   1            1            1               r236
      237                   1            1            1               r237
      238                   1            1            1               r238
      239                   1            1            1               r239
      240                   1            1            1               r240
      241                   1            1            1               r241
      242                   1            1            1               r242
      243                   1            1            1               r243
      244                   1            1            1               r244
      245                   1            1            1               r245

Model status: Optimal

Objective value: 28
